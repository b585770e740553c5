// Shows one of the steps that deck.py wrote out. The address keeps the place: #step, or #ask:step.

const steps = [...document.querySelectorAll("template")];
const [main, holder] = ["main", ".ss-steps"].map((name) => document.querySelector(name));
const control = (id) => document.getElementById(id);
const SMALLEST_FONT = 12, SWIPE = 60;
let at = 0, asks = false, beat = 0, beats = 1;

const overflows = (panel) => panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1;

// A list comes in pages: each row goes on the present one unless that overflows.
function pagesOf(panel, rows) {
  const pages = [[]];
  rows.forEach((row) => (row.hidden = true));
  for (const row of rows) {
    const page = pages[pages.length - 1];
    row.hidden = false;
    if (page.length && panel.scrollHeight > panel.clientHeight + 1) {
      page.forEach((other) => (other.hidden = true));
      pages.push([row]);
    } else page.push(row);
  }
  return pages;
}

// `wanted` is the press within the step: its question, if it asks, and then each page of its list.
function show(position, wanted = 0) {
  at = position;
  const [told, asked] = steps[at].content.children;
  const questions = asks && asked ? 1 : 0;
  const isAsking = wanted < questions;
  holder.textContent = "";
  holder.append((isAsking ? asked : told).cloneNode(true));
  const listing = holder.querySelector(".ss-listing");
  beats = questions + 1;
  if (listing) {
    const rows = [...listing.querySelectorAll("tbody tr")];
    const pager = listing.appendChild(Object.assign(document.createElement("div"), { className: "ss-pager", textContent: "1" }));
    const pages = pagesOf(listing.closest(".ss-panel"), rows);
    const page = Math.max(0, Math.min(wanted - questions, pages.length - 1));
    rows.forEach((row) => (row.hidden = !pages[page].includes(row)));
    pager.textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
    beats = questions + pages.length;
  }
  for (const panel of holder.querySelectorAll(".ss-panel")) {
    for (let font = 15; font >= SMALLEST_FONT && overflows(panel); font--) panel.style.fontSize = `${font}px`;
  }
  beat = Math.min(wanted, beats - 1);
  control("counter").textContent = `${at + 1} / ${steps.length}`;
  control("ask").classList.toggle("ss-current", asks);
  control("ask").setAttribute("aria-pressed", asks);
  history.replaceState(null, "", `#${asks ? "ask:" : ""}${encodeURIComponent(steps[at].dataset.name)}`);
}

function move(by) {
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
  const action = actions[KEYS[event.key]];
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
  steps.forEach(({ dataset: { where = "", headline } }, i) => list.add(new Option(`${i + 1}  ${where}  ${asks ? "" : headline}`, i)));
}
list.onfocus = fillList;
list.onchange = () => (list.value && show(Number(list.value)), (list.selectedIndex = 0), list.blur());

let touched = null;
addEventListener("touchstart", ({ touches }) => (touched = touches.length === 1 ? touches[0].clientX : null));
addEventListener("touchend", ({ changedTouches: [touch] }) => {
  const isZoomed = window.visualViewport && visualViewport.scale > 1.05;
  if (touched !== null && !isZoomed && Math.abs(touch.clientX - touched) > SWIPE) move(touch.clientX < touched ? 1 : -1);
});

function fit() {
  const { clientWidth, clientHeight } = document.documentElement;
  main.style.transform = `scale(${Math.min(clientWidth / main.offsetWidth, clientHeight / main.offsetHeight)})`;
}
addEventListener("resize", fit);
addEventListener("hashchange", follow);
fit();
follow();
fillList();
