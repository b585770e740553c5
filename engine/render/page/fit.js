// Fits a step to the window, on the page and in a deck. The type is sized for the window, and is
// the same at every step. Where a step then lacks room, its outline goes first, then its pictures
// shrink, and then a panel turns pages. A window too narrow for two columns scrolls instead.

const PROJECTOR = { width: 1366, height: 768, withoutOutline: 720 };
const SMALLEST_SCALE = 13 / 16;
const STAGE = { least: 24, withOutline: 35.5, most: 50, headline: 3.75, margin: 0.5 }; // in rem
const oneColumn = matchMedia("(max-width: 899px)");

// The size of the type, as a multiple of 16 px.
export function scaleOfWindow() {
  if (oneColumn.matches) return 1;
  const across = innerWidth / PROJECTOR.width;
  const down = Math.max(innerHeight / PROJECTOR.height, Math.min(1, innerHeight / PROJECTOR.withoutOutline));
  return Math.max(SMALLEST_SCALE, Math.floor(Math.min(across, down) * 100) / 100);
}

const box = (element) => element.getBoundingClientRect();
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const all = (within, selector) => [...within.querySelectorAll(selector)];
const below = (element) => innerHeight - (box(element).top - box(element.closest(".ss-page")).top);

let room = null;

// The pixels that the latest step had, from its headline down. The server opens as much of a tree
// as fits them.
export function roomOfStep() {
  if (oneColumn.matches) return null;
  return [innerWidth, room ?? innerHeight - 48 * Math.min(1, scaleOfWindow())];
}

// Pages

const SPLIT = ":scope > .ss-line:not(.ss-heads), tbody > tr, :scope.ss-lying > *, :scope.ss-band > .ss-caption";
const paged = new Map(); // for each panel that has pages: those, and which of them shows

// What stays together on a page: a line of a ledger or a table, a formula with its caption, sorted
// rows with their bars, or else a whole block.
function unitsOf(panel) {
  const units = [];
  for (const block of all(panel, ":scope > :not(.ss-head, .ss-turn)")) {
    const lines = all(block, SPLIT);
    const withItsFormula = (line) => (line.matches(".ss-caption") ? [line, line.nextElementSibling] : [line]);
    if (lines.length) units.push(...lines.map((line) => [block, ...withItsFormula(line)]));
    else if (block.matches(".ss-strip ~ .ss-chart")) units[units.length - 1].push(block);
    else units.push([block]);
  }
  return units;
}

const hide = (units, isHidden) => units.flat().forEach((part) => part.toggleAttribute("data-off", isHidden));

function overflows(panel) {
  const end = Math.max(...[...panel.children].map((block) => box(block).bottom));
  return end > box(panel).bottom - 0.25 * rem();
}

function pagesOf(panel) {
  const units = unitsOf(panel);
  const pages = [[]];
  hide(units, true);
  for (const unit of units) {
    const page = pages[pages.length - 1];
    hide([unit], false);
    if (page.length && overflows(panel)) {
      hide(page, true);
      hide([unit], false);
      pages.push([unit]);
    } else page.push(unit);
  }
  return pages;
}

// A very long list comes from the server in parts. Its pager then counts rows, and leads on to the
// neighbouring part.
function showPage(panel, wanted) {
  const { pages } = paged.get(panel);
  const page = Math.max(0, Math.min(wanted, pages.length - 1));
  paged.set(panel, { pages, page });
  hide(pages.flat(), true);
  hide(pages[page], false);
  const pager = panel.querySelector(".ss-turn");
  const { start, length } = pager.dataset;
  const rows = all(panel, ".ss-listing tbody > tr");
  const shown = rows.flatMap((row, i) => (row.hasAttribute("data-off") ? [] : [Number(start) + i + 1]));
  const range = length && shown.length && `${shown[0]}–${shown[shown.length - 1]} / ${length}`;
  pager.querySelector("span").textContent = range || `${page + 1} / ${pages.length}`;
  for (const button of all(pager, "button")) button.disabled = !button.dataset.act && !pages[page + Number(button.dataset.turn)];
  panel.classList.toggle("ss-scrolls", overflows(panel)); // one line is taller than all of it
}

function turn(panel, by) {
  const { pages, page } = paged.get(panel) ?? {};
  if (!pages?.[page + by]) return false;
  showPage(panel, page + by);
  return true;
}

let last = { holder: null, step: "", wentBack: false };

// Whether a press turned a page of the working. If it did not, it is to move to another step.
export function turnPage(by) {
  const working = [...paged.keys()].filter((panel) => panel.matches(".ss-right > *, .ss-layout-pair .ss-panel"));
  const hasTurned = working.filter((panel) => turn(panel, by)).length > 0;
  last.wentBack = !hasTurned && by < 0;
  return hasTurned;
}

addEventListener("click", (event) => {
  const button = event.target.closest?.("[data-turn]");
  last.wentBack = button?.dataset.turn < 0;
  if (button && turn(button.closest(".ss-panel"), Number(button.dataset.turn))) event.stopPropagation();
}, true);

// Fitting

function setHeight(stage) {
  const foot = stage.parentElement.querySelector(".ss-foot");
  const under = Math.max(STAGE.margin * rem(), foot ? box(foot).bottom - box(stage).bottom : 0);
  stage.style.height = `${Math.max(STAGE.least * rem(), Math.min(below(stage) - under, STAGE.most * rem()))}px`;
}

// Sorted values that would touch take turns in two lines.
function staggerValues(strip) {
  const isTight = all(strip, ".ss-value").some((value) => box(value).width + 1 > box(value.parentElement).width);
  strip.classList.toggle("ss-staggered", isTight);
}

// A table that is too wide gives up the space between its columns.
function tighten(grid) {
  grid.classList.remove("ss-tight");
  grid.classList.toggle("ss-tight", grid.scrollWidth > grid.clientWidth + 1);
}

function undo(stage) {
  paged.clear();
  for (const part of all(stage, "[data-off]")) part.removeAttribute("data-off");
  for (const part of [stage, ...all(stage, ".ss-panel")]) {
    part.style.height = "";
    part.classList.remove("ss-short", "ss-shrunk", "ss-paged", "ss-scrolls");
  }
}

// `holder` has the step's headline and its stage. A step that is drawn again stays at its page.
export function fit(holder) {
  const stage = holder.querySelector(".ss-stage");
  const top = holder.querySelector(".ss-top");
  const step = `${top?.textContent} ${holder.querySelector(".ss-turn[data-start]")?.dataset.start}`;
  const panels = stage ? all(stage, ".ss-panel") : [];
  const pages = panels.map((panel) => (step === last.step ? paged.get(panel)?.page ?? 0 : last.wentBack && !panel.matches(".ss-layout-working .ss-left > *") ? Infinity : 0));
  last = { holder, step, wentBack: last.wentBack && step === last.step };
  if (!stage) return paged.clear();
  undo(stage);
  all(stage, ".ss-strip").forEach(staggerValues);
  all(stage, ".ss-grid").forEach(tighten);
  if (oneColumn.matches) return;
  room = Math.round(below(top));
  setHeight(stage);
  const usual = box(stage).bottom - box(top).top - STAGE.headline * rem();
  if (usual < STAGE.withOutline * rem() || panels.some(overflows)) {
    stage.classList.add("ss-short");
    setHeight(stage);
  }
  for (const panel of panels.filter(overflows)) panel.classList.add("ss-shrunk");
  panels.forEach((panel, i) => {
    if (!overflows(panel)) return;
    panel.style.height = `${box(panel).height}px`;
    panel.classList.add("ss-paged");
    paged.set(panel, { pages: pagesOf(panel) });
    showPage(panel, pages[i]);
  });
}

document.fonts.addEventListener("loadingdone", () => last.holder && fit(last.holder));
