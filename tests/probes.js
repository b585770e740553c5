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

const nameOf = (element) => element.getAttribute("class")?.match(/ss-[\w-]+|stMain/)?.[0] ?? element.nodeName;

function overflows(element, { down, across }) {
  const [x, y] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
  return x > across || y > down ? [`${nameOf(element)} overflows by ${x} × ${y}`] : [];
}

// Each line of text that is in sight, with its size and the box of its letters.
function lines() {
  const found = [];
  const texts = document.createTreeWalker(all(".ss-page")[0], NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    const unseen = element.closest("option, title, style, script") || !element.checkVisibility({ visibilityProperty: true });
    if (unseen || !data.replace(/[\s\u200b]/g, "")) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    range.selectNodeContents(texts.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const half = Math.abs(b) > 0.5 ? (bottom - top) / 2 : size * 0.35;
      found.push({ data, element, size, left, right, top: (top + bottom) / 2 - half, bottom: (top + bottom) / 2 + half });
    }
  }
  return found;
}

function overlaps(texts) {
  const whole = ({ element }) => element.closest(".ss-math") ?? element;
  const touch = (a, b) => a.left + 1.5 < b.right && b.left + 1.5 < a.right && a.top < b.bottom && b.top < a.bottom;
  return texts.flatMap((a, i) => texts.slice(0, i).filter((b) => touch(a, b) && whole(a) !== whole(b)).map((b) => `“${a.data}” overlaps “${b.data}”`));
}

function isOutside(text) {
  const { left, right, top, bottom } = text.element.closest(".ss-panel, .ss-page").getBoundingClientRect();
  return text.left < left || text.right > right || text.top < top || text.bottom > bottom;
}

// Whatever scrolls, is cut off or overlaps, and any text that is smaller than `least` pixels. A
// deck's pictures are drawn once, for a projector, and may come out smaller.
function misfits(least) {
  const texts = lines().filter(({ element }) => element.closest(".ss-top, .ss-lead, .ss-stage, .ss-foot"));
  const isSmall = ({ size, element }) => size < least - 0.05 && !element.closest(".ss-drawn");
  return [...new Set([
    ...all("html, [data-testid=stMain], .ss-scrolls, .ss-slot-graphviz").flatMap((element) => overflows(element, { down: 1, across: 1 })),
    ...all(".ss-toolbar, .ss-panel, .ss-ledger, .ss-grid, .ss-formula").flatMap((element) => overflows(element, { down: Infinity, across: 1 })),
    ...texts.filter(isOutside).map(({ data }) => `“${data}” is outside its panel`),
    ...texts.filter(isSmall).map(({ data, size }) => `“${data}” is ${size.toFixed(1)} px`),
    ...overlaps(texts),
  ])].slice(0, 4);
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

  misfits,

  follow(address) {
    const link = all(".ss-page")[0].appendChild(document.createElement("a"));
    Object.assign(link.dataset, { act: "open", with: address });
    link.click();
    link.remove();
  },

  // Presses → to the end of the lesson. For each press: the step, its headline, where its stage
  // begins, whether it has pages, the words of its first tree, and what does not fit.
  async walk(least) {
    const seen = [];
    const shown = () => location.href + all(".ss-right .ss-turn, .ss-layout-pair .ss-turn").map((pager) => pager.textContent);
    for (let before = null; shown() !== before; ) {
      before = shown();
      let faults = misfits(least);
      for (let tries = 0; faults.length && window.splitsteps && tries < 4; tries++) {
        await new Promise((done) => setTimeout(done, 200)); // a drawing may lag
        faults = misfits(least);
      }
      const [headline] = all(".ss-headline");
      const top = Math.round(all(".ss-stage")[0].getBoundingClientRect().top);
      const tree = all(".ss-left .stGraphVizChart text").map((text) => text.textContent).join("");
      seen.push({ step: headline.dataset.step, headline: headline.textContent, top, isPaged: all(".ss-paged").length > 0, tree, faults });
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true, cancelable: true }));
      if (window.splitsteps) faults.push(...(await this.settle()));
    }
    return seen;
  },
};
