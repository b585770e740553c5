// Shows one of the steps that deck.py wrote out. The address keeps the place: #step, or #ask:step.
// It follows fit.js in one script.

const steps = [...document.querySelectorAll("template")];
const holder = document.querySelector(".ss-steps");
const control = (id) => document.getElementById(id);
const SWIPE = 60;
let at = 0, asks = false, beat = 0, beats = 1;

// `wanted` is the press within the step: its question, if it asks, and then its answer.
function show(position, wanted = 0) {
  at = position;
  const [told, asked] = steps[at].content.children;
  beats = asks && asked ? 2 : 1;
  beat = Math.min(wanted, beats - 1);
  holder.textContent = "";
  holder.append((beat < beats - 1 ? asked : told).cloneNode(true));
  fit(holder);
  scrollTo(0, 0);
  control("counter").textContent = `${steps[at].dataset.number} / ${steps[steps.length - 1].dataset.number}`;
  control("ask").classList.toggle("ss-current", asks);
  control("ask").setAttribute("aria-pressed", asks);
  history.replaceState(null, "", `#${asks ? "ask:" : ""}${encodeURIComponent(steps[at].dataset.name)}`);
}

function move(by) {
  if (turnPage(by)) return;
  if (beat + by >= 0 && beat + by < beats) show(at, beat + by);
  else if (steps[at + by]) show(at + by, by < 0 ? Infinity : 0);
}

function follow() {
  asks = location.hash.startsWith("#ask:");
  const wanted = location.hash.slice(asks ? 5 : 1);
  const isWanted = ({ dataset: { name } }) => [encodeURI(name), encodeURIComponent(name)].includes(wanted);
  show(Math.max(0, steps.findIndex(isWanted)));
}

const actions = {
  next: () => move(1),
  back: () => move(-1),
  first: () => show(0),
  last: () => show(steps.length - 1),
  ask: () => ((asks = !asks), show(at), fillList()),
  full: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
const KEYS = { ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next", ArrowLeft: "back", ArrowUp: "back", PageUp: "back", Home: "first", End: "last", a: "ask", f: "full" };

addEventListener("keydown", (event) => {
  const action = actions[KEYS[event.key] ?? KEYS[event.key.toLowerCase()]];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
for (const button of document.querySelectorAll("header button")) button.onclick = () => (button.blur(), actions[button.id]());
control("full").hidden = !document.fullscreenEnabled;

// The list names no headline while the class is asked, since a headline is the answer.
const list = control("steps");
function fillList() {
  list.length = 0;
  list.add(new Option(list.getAttribute("aria-label"), ""));
  steps.forEach(({ dataset: { number, where = "", headline } }, i) => list.add(new Option(`${number}  ${where}  ${asks ? "" : headline}`, i)));
}
list.onfocus = fillList;
list.onchange = () => (list.value && show(Number(list.value)), (list.selectedIndex = 0), list.blur());

let touched = null;
const scrollsAcross = (element) => !!element && (element.scrollWidth > element.clientWidth + 1 || scrollsAcross(element.parentElement));
addEventListener("touchstart", ({ touches, target }) => (touched = touches.length === 1 && !scrollsAcross(target) ? touches[0] : null));
addEventListener("touchend", ({ changedTouches: [touch] }) => {
  const isZoomed = window.visualViewport && visualViewport.scale > 1.05;
  if (!touched || isZoomed) return;
  const across = touch.clientX - touched.clientX;
  if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(touch.clientY - touched.clientY))) move(across < 0 ? 1 : -1);
});

function resize() {
  document.documentElement.style.fontSize = `${16 * scaleOfWindow()}px`;
  fit(holder);
}
addEventListener("resize", resize);
addEventListener("hashchange", follow);
resize();
follow();
fillList();
