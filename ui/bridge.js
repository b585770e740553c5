// What Streamlit's own elements cannot do: keys that work whatever has focus, and clicks on
// nodes, bars and plain HTML. Each becomes a numbered action. All that the server has not yet
// seen are sent each time, so that no press is lost when Streamlit merges quick reruns.

const KEYS = {
  ArrowRight: ["move", 1], PageDown: ["move", 1], ArrowLeft: ["move", -1], PageUp: ["move", -1],
  Home: ["first"], End: ["last"],
};
const TYPING = "textarea, input:not([type=radio], [type=checkbox], [type=range]), [contenteditable]";
const GRID = "[data-testid=stDataFrame], #portal";
const SLIDER = "[role=slider], input[type=range]";

const bridge = (window.splitsteps ??= { visit: String(Math.random()), count: 0, recent: [] });

function send(...action) {
  bridge.recent = [...bridge.recent.filter(([n]) => n > bridge.data.seen), [++bridge.count, ...action]];
  bridge.report("actions", { visit: bridge.visit, recent: bridge.recent });
}

function onKey(event) {
  const target = event.target;
  if (event.key === "Enter" && target.matches?.("[data-go]")) return send("go", target.dataset.go);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key];
  if (!action || !document.querySelector(".ss-stepper") || target.closest?.(GRID)) return;
  // A clicker sends Page keys or arrows. Page keys always step; arrows are left to a caret.
  const hasCaret = target.matches?.(TYPING) && target.getAttribute("aria-expanded") !== "false";
  const wantsArrows = hasCaret || (target.matches?.(SLIDER) && !bridge.data.lecture);
  if (wantsArrows && !event.key.startsWith("Page")) return;
  event.preventDefault();
  event.stopPropagation();
  send(...(event.shiftKey && action[1] === 1 ? ["skip"] : action));
}

function onClick(event) {
  const shape = event.target.closest(".stGraphVizChart g.node");
  const control = event.target.closest("[data-act], [data-go]");
  if (shape) {
    const name = shape.id.slice(shape.id.indexOf(":") + 1);
    if (name) send("go", name);
  } else if (control?.dataset.go) {
    send("go", control.dataset.go);
  } else if (control) {
    if (control.href && (event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    control.closest("[popover]")?.hidePopover();
    const { act, with: argument } = control.dataset;
    if (!bridge.local[act]?.(control, argument)) send(act, argument ?? "");
  }
}

// Pointing at a count lights the chips that it counts. A chart learns to report its clicks.
function onPoint(event) {
  for (const chip of document.querySelectorAll(".ss-dim")) chip.classList.remove("ss-dim");
  const count = event.target.closest?.("[data-counts]");
  if (count) {
    const line = count.closest(".ss-line");
    const panel = count.closest("[class*=st-key-panel]") ?? line;
    const side = line.dataset.side;
    const own = line.querySelector(".ss-chip") ? line : panel;
    for (const chip of panel.querySelectorAll(".ss-chip[data-tip]")) {
      const sameSide = !side || (chip.closest("[data-side]")?.dataset.side ?? side) === side;
      const counted = own.contains(chip) && sameSide && chip.dataset.class === count.dataset.counts;
      chip.classList.toggle("ss-dim", !counted || chip.matches(".ss-hollow"));
    }
  }
  showTip(event.target.closest?.("[data-tip]"));
  const chart = event.target.closest?.(".js-plotly-plot");
  if (chart?.on && !chart.splitsteps) {
    chart.splitsteps = true;
    chart.on("plotly_click", ({ points }) => points[0]?.customdata && send("go", points[0].customdata));
  }
}

function showTip(chip) {
  document.querySelector(".ss-tip")?.remove();
  if (!chip) return;
  const tip = Object.assign(document.createElement("div"), { className: "ss-tip", textContent: chip.dataset.tip });
  document.querySelector(".stApp").append(tip);
  const box = chip.getBoundingClientRect();
  const below = box.bottom + 6 + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${below ? box.bottom + 6 : Math.max(4, box.top - 6 - tip.offsetHeight)}px`;
}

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
  return true;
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
  return true;
}

// Actions that the browser carries out. One that returns nothing is sent to the server too.
bridge.local = {
  "copy-link": (control) => copy(location.href, control),
  copy: (control, text) => copy(text, control),
  png: (control, svg) => savePng(svg),
  lecture(control, on) {
    if (on === "1") document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },
};

// The toolbar lies over the header. Told its width, Streamlit folds the pages that would be hidden.
function makeRoom() {
  const toolbar = document.querySelector(".st-key-toolbar");
  if (!toolbar || toolbar === bridge.toolbar) return;
  bridge.toolbar = toolbar;
  new ResizeObserver(() => {
    const width = getComputedStyle(toolbar).position === "fixed" ? toolbar.offsetWidth : 0;
    document.querySelector("[data-testid=stHeader]")?.style.setProperty("padding-right", `${width}px`);
  }).observe(toolbar);
}

function reportScreen() {
  const dark = getComputedStyle(document.querySelector(".stApp")).colorScheme === "dark";
  const screen = Math.max(1, Math.floor(Math.min(innerWidth / 1366, innerHeight / 768) * 50) / 50);
  const { data } = bridge;
  if (dark !== data.dark || (data.lecture && screen !== data.screen)) {
    Object.assign(data, { dark, screen });
    send("screen", screen, dark);
  }
}

// The Graphviz element prepares an animation that never plays, at half a second a step.
function stopTweening() {
  for (const chart of document.querySelectorAll(".stGraphVizChart")) {
    chart.__graphviz__?.tweenPaths?.(false)?.tweenShapes?.(false);
  }
}

export default function ({ data, setStateValue }) {
  Object.assign(bridge, { data, report: setStateValue });
  document.documentElement.lang = data.language;
  if (!bridge.listening) {
    bridge.listening = true;
    addEventListener("keydown", onKey, true);
    addEventListener("click", onClick);
    addEventListener("pointerover", onPoint);
    addEventListener("popstate", () => send("address", location.search));
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || send("lecture", "0"));
    setInterval(() => (stopTweening(), makeRoom(), reportScreen()), 300);
  }
  if (data.autoplay !== bridge.autoplay) {
    clearInterval(bridge.timer);
    bridge.autoplay = data.autoplay;
    if (data.autoplay) bridge.timer = setInterval(() => send("move", 1), data.autoplay * 1000);
  }
}
