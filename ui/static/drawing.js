// Putting a reply on the page, and scrolling to what it is about.

import { drawCharts, loadPlotlyAhead } from "./charts.js";
import { bridge, isPhone } from "./connection.js";
import { fit } from "./fit.js";
import { trail } from "./history.js";
import { morph } from "./morph.js";
import { fillSlots, scroller } from "./streamlit.js";
import { showValues } from "./typing.js";

// What a press can bring, the most urgent first.
const OUTCOMES = [".ss-error", ".ss-result", ".ss-feedback > *", ".ss-notice"];
const root = document.documentElement;
let shown = { html: null, where: null, refused: -1 };

function whereOf(page, { address }) {
  const [name, query] = address.split("?");
  const place = new URLSearchParams(query);
  return [name, place.get("view"), place.get("student"), place.get("lecture"), page.querySelector(".ss-headline")?.dataset.step].join();
}

const outcomesOn = (page) => OUTCOMES.flatMap((selector) => [...page.querySelectorAll(selector)]);

// A phone shows little of the page, and the outcome of a press may lie outside that.
function reveal(outcome) {
  const stepper = bridge.page.querySelector(".ss-stepper");
  const toolbar = bridge.page.querySelector(".ss-toolbar");
  outcome.style.scrollMargin = `${Math.max(0, toolbar.getBoundingClientRect().bottom) + 12}px 0 ${(stepper?.offsetHeight ?? 0) + 24}px`;
  outcome.scrollIntoView({ block: "nearest" });
}

export function draw(reply) {
  const { page } = bridge;
  const hadBox = page.querySelector("[autofocus]");
  const known = new Set(isPhone() && reply.refused === shown.refused ? outcomesOn(page).map((each) => each.textContent) : []);
  const focus = document.activeElement?.dataset?.focus; // it follows a control that moves
  if (reply.html !== shown.html) {
    morph(page, Object.assign(document.createElement("template"), { innerHTML: reply.html }).content);
    fillSlots(page);
  }
  drawCharts();
  loadPlotlyAhead();
  if (focus) page.querySelector(`[data-focus="${focus}"]`)?.focus();
  showValues(page, reply);
  if (root.lang !== reply.language) root.lang = reply.language;
  root.style.fontSize = `${16 * reply.scale}px`; // Streamlit too measures all in rem
  fit(page);
  document.title = `${reply.title} · SplitSteps`;
  if (!hadBox) page.querySelector("[autofocus]")?.focus();
  const where = whereOf(page, reply);
  if (where !== shown.where) {
    if (bridge.isScrolled || trail.top) scroller().scrollTop = trail.top;
  } else if (isPhone()) {
    const fresh = outcomesOn(page).find((each) => each.offsetHeight && !known.has(each.textContent));
    if (fresh) reveal(fresh);
  }
  if (reply.seen >= bridge.returned) trail.top = 0;
  shown = { html: reply.html, where, refused: reply.refused };
}

// Asking for the position while drawing would make the browser lay the page out an extra time.
export function watchScrolling() {
  addEventListener("scroll", ({ target }) => target === scroller() && (bridge.isScrolled = target.scrollTop > 0), true);
}
