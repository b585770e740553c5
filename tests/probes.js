// What the browser tests ask of a page.

const all = (selector) => [...document.querySelectorAll(selector)];
const nextFrame = () => new Promise((done) => requestAnimationFrame(done));

// The server has answered every action, and each tree and chart is drawn in its slot.
function settled() {
  const bridge = window.splitsteps;
  return (
    bridge?.ready && bridge.seen === bridge.count && !bridge.pending && !bridge.wanted &&
    all("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]").length &&
    all("[data-slot]").every((slot) => slot.querySelector(DRAWN[slot.dataset.slot.split("-")[0]] ?? ".stElementContainer")) &&
    !all("[data-testid=stSkeleton], [data-stale=true]").length
  );
}

const DRAWN = { graphviz: "g.node", plotly: ".main-svg", download: "button", upload: "input" };
const FAULTS = "[data-testid=stException], .stGraphVizChart polygon:not([points])";

function overflows(element, { down, across }) {
  const [x, y] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
  const name = element.className.match(/ss-[\w-]+|stMain/)?.[0] ?? "a tree";
  return x > across || y > down ? [`${name} overflows by ${x} × ${y}`] : [];
}

function smallText() {
  const found = [];
  const texts = document.createTreeWalker(all(".ss-page")[0], NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    const unseen = !element.checkVisibility() || element.closest("option, title, style");
    if (unseen || !data.replace(/[\s\u200b]/g, "")) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    if (size < 15.95) found.push(`“${data}” is ${size.toFixed(1)} px`);
  }
  return found;
}

window.probes = {
  settled,

  async settle() {
    const deadline = performance.now() + 30000;
    for (let calm = 0; calm < 3; calm = settled() ? calm + 1 : 0) {
      if (performance.now() > deadline) return ["the page never settled"];
      await nextFrame();
    }
    return all(FAULTS).map((element) => element.outerHTML.slice(0, 500));
  },

  // Whatever scrolls or is cut off, and any text that is drawn smaller than 16 px.
  misfits: () => [...new Set([
    ...all("[data-testid=stMain], .ss-left, .ss-slot-graphviz, .ss-panel > .ss-data")
      .flatMap((element) => overflows(element, { down: 1, across: 1 })),
    ...all(".ss-toolbar, .ss-panel, .ss-ledger, .ss-grid, .ss-formula")
      .flatMap((element) => overflows(element, { down: Infinity, across: 1 })),
    ...smallText(),
  ])].slice(0, 4),
};
