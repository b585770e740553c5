// Keys, clicks, swipes and typing. Each becomes an action, unless the browser can carry it out.

const KEYS = {
  ArrowRight: ["move", 1], PageDown: ["move", 1], ArrowLeft: ["move", -1], PageUp: ["move", -1],
  Home: ["first", ""], End: ["last", ""],
};
const BOX = "textarea, input:not([type=range], [type=file])";
const LEAST_SWIPE = 60;

const openMenu = () => bridge.page.querySelector("[aria-expanded=true], .ss-dialog");
const canStep = () => bridge.page.querySelector(".ss-stepper");

// Auto-play

let playing = null;

function play(seconds) {
  clearInterval(playing);
  const step = () => (bridge.page.querySelector(".ss-stepper:not([data-ended])") ? isIdle() && send("move", 1) : play(0));
  playing = seconds ? setInterval(step, seconds * 1000) : null;
  document.documentElement.toggleAttribute("data-playing", !!seconds);
}

// Keys

function onKey(event) {
  const { target, key } = event;
  if (event.isComposing || event.keyCode === 229) return; // an input method is choosing its words
  const take = () => (event.preventDefault(), event.stopPropagation());
  if (playing) return play(0), key.length === 1 || key in KEYS ? take() : undefined;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape" && openMenu()) return send("menu", "");
  if (key === "Enter" && target.matches?.("[data-go]")) return send("go", target.dataset.go);
  if (target.matches?.(".ss-editor input") && ["Enter", "ArrowDown", "ArrowUp"].includes(key)) {
    return take(), moveInGrid(target, key === "ArrowUp" || event.shiftKey ? -1 : 1);
  }
  if (key === "Enter" && target.matches?.("input[data-change]")) return take(), target.blur();
  if (!(key in KEYS) || !canStep() || target.closest?.("[data-testid=stDataFrame]")) return;
  // A clicker sends Page keys or arrows. Page keys always step; arrows are left to a cursor.
  if (target.matches?.(BOX) && !key.startsWith("Page")) return;
  take();
  send(...(event.shiftKey && KEYS[key][1] === 1 ? ["skip", ""] : KEYS[key]));
}

function moveInGrid(box, by) {
  const [line, column] = box.dataset.name.split(" ").map(Number);
  const next = bridge.page.querySelector(`.ss-editor [data-name="${line + by} ${column}"]`);
  box.blur();
  (next ?? box).focus();
  (next ?? box).select();
}

// Clicks

// navigator.clipboard exists only on localhost and https, and a classroom server is neither.
function copy(text, control) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  field.style.cssText = "position:fixed;opacity:0";
  control.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  control.classList.add("ss-copied");
  setTimeout(() => control.classList.remove("ss-copied"), 1200);
}

// The browser draws the PNG, since the server may have no Chinese font.
function savePng(svg) {
  const image = new Image();
  image.onload = () => {
    const scale = Math.min(3, 12000 / Math.max(image.width, image.height));
    const size = { width: image.width * scale, height: image.height * scale };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    canvas.toBlob((png) => {
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(png), download: "tree.png" }).click();
    });
  };
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

const IN_THE_BROWSER = {
  "copy-link": (_, control) => copy(location.href, control),
  copy,
  png: savePng,
  play: (seconds) => (send("menu", ""), play(Number(seconds))),
  forget: () => forgetEverything().then(() => location.replace(trail.base)),
};

function onClick(event) {
  const { target } = event;
  const control = target.closest("[data-act], [data-go], .stGraphVizChart g.node");
  play(0);
  if (openMenu() && target.isConnected && !target.closest(".ss-opener, .ss-stepper, [data-act=menu]")) send("menu", "");
  if (!control) return;
  // The second click of a double click would land on whatever has taken the button's place.
  if (control.dataset.once && event.detail > 1) return;
  if (control.href && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  const { act = "go", with: argument = control.dataset.go ?? control.id.replace(/^[^:]*:?/, ""), fullScreen, closes } = control.dataset;
  if (fullScreen === "on") document.documentElement.requestFullscreen?.().catch(() => {});
  if (fullScreen === "off" && document.fullscreenElement) document.exitFullscreen();
  if (act in IN_THE_BROWSER) IN_THE_BROWSER[act](argument, control);
  else if (argument || act !== "go") send(act, argument);
  if (closes) send("menu", "");
}

// Swipes

let touched = null;

function onTouchStart({ touches, target }) {
  let box = target;
  while (box && !(box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX === "auto")) box = box.parentElement;
  const isFree = touches.length === 1 && !box && !target.closest("input, .ss-menu, .shapelayer") && (visualViewport?.scale ?? 1) < 1.05;
  touched = isFree ? [touches[0].clientX, touches[0].clientY] : null;
}

// The browser would take a long swipe for Back.
function onTouchMove(event) {
  if (!touched || !canStep() || !event.cancelable || event.touches.length > 1) return;
  const [{ clientX, clientY }] = event.touches;
  if (Math.abs(clientX - touched[0]) > 2 * Math.abs(clientY - touched[1])) event.preventDefault();
}

function onTouchEnd({ changedTouches: [end] }) {
  if (!touched || !canStep()) return;
  const [across, down] = [end.clientX - touched[0], end.clientY - touched[1]];
  if (Math.abs(across) > Math.max(LEAST_SWIPE, 2 * Math.abs(down))) send("move", across < 0 ? 1 : -1);
}

// Typing. A box shows the State's value, unless it holds text that is unsent, or whose refusal is on screen.

const typed = recall("sessionStorage", "typed", {});

function noteTyped(box, sent) {
  if (!box.name) return;
  typed[box.name] = { text: box.value, sent };
  store("sessionStorage", "typed", typed);
}

function sendChange(control, text) {
  const sent = send(control.dataset.change, JSON.stringify({ [control.dataset.name]: text }));
  if (sent) noteTyped(control, sent);
}

function onChange({ target }) {
  if (!target.dataset?.change) return;
  sendChange(target, target.dataset.stops ? JSON.parse(target.dataset.stops)[target.value] : target.value);
}

function onPaste(event) {
  const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
  if (!event.target.matches?.(".ss-editor input") || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  sendChange(event.target, text);
}

function onSubmit(event) {
  event.preventDefault();
  const boxes = [...event.target.querySelectorAll(BOX)];
  const sent = send(event.target.dataset.submit, boxes.map((box) => box.value));
  if (sent) for (const box of boxes) noteTyped(box, sent);
}

function showValues(page, { seen, refused }) {
  for (const [name, entry] of Object.entries(typed)) {
    if (entry.sent === refused) entry.isRefused = true;
    else if (entry.sent <= seen || entry.isRefused) delete typed[name];
    else continue;
    store("sessionStorage", "typed", typed);
  }
  for (const box of page.querySelectorAll(":is(input, textarea)[name], input[type=range]")) {
    const text = typed[box.name]?.text ?? box.defaultValue;
    if (box.value !== text && (box.name || isIdle())) {
      const wasSelected = box === document.activeElement && box.selectionEnd > box.selectionStart;
      box.value = text;
      if (wasSelected) box.select();
    }
  }
  for (const option of isIdle() ? page.querySelectorAll("option[selected]") : []) option.selected = true;
}

function listen() {
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick);
  addEventListener("change", onChange);
  addEventListener("input", ({ target }) => target.matches(BOX) && noteTyped(target));
  // A box that got its text back after a reload has no change to report.
  addEventListener("focusout", ({ target }) => target.dataset?.change && typed[target.name] && !typed[target.name].sent && onChange({ target }));
  addEventListener("paste", onPaste);
  addEventListener("submit", onSubmit);
  addEventListener("touchstart", onTouchStart, { passive: true });
  addEventListener("touchmove", onTouchMove, { passive: false });
  addEventListener("touchend", onTouchEnd);
  addEventListener("pointerover", (event) => onPoint(event, bridge.page, send));
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && bridge.page.querySelector(".ss-lecture")) send("set", '{"lecture": null}');
  });
}
