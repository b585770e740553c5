// All that the scripts know of Streamlit's own elements. Check it when Streamlit is upgraded.

export const DATA_FRAME = "[data-testid=stDataFrame]";
export const UPLOADER = "[data-testid=stFileUploader]";
const TREE = ".stGraphVizChart";
export const TREE_NODE = `${TREE} g.node`;

export const isConnected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
export const scroller = () => document.querySelector("[data-testid=stMain]");

// The pictures that lie on each other to make the tree or the chart in this slot.
export const layersIn = (slot) => [...slot.querySelectorAll(`${TREE} > svg, svg.main-svg`)];

export function watch({ onConnection, onElements }) {
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(onConnection).observe(app, { attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(onElements).observe(app, { childList: true, subtree: true });
}

// Streamlit draws each tree and upload box in a container of its own, which is moved into
// its slot. Streamlit only ever removes that container's wrapper, so it does not notice.
const wrappers = new Map();

export function fillSlots(page) {
  for (const box of document.querySelectorAll("[class*=st-key-slot-]")) {
    if (!wrappers.has(box)) wrappers.set(box, box.parentElement);
  }
  for (const [box, wrapper] of wrappers) {
    const name = box.className.match(/st-key-slot-(\S+)/)?.[1];
    const place = (wrapper.isConnected && name && page.querySelector(`[data-slot=${name}]`)) || wrapper;
    if (box.parentElement !== place) place.append(box);
    if (!wrapper.isConnected) wrappers.delete(box);
  }
  // The Graphviz element prepares an animation that never plays, at half a second a step.
  for (const chart of page.querySelectorAll(TREE)) {
    chart.__graphviz__?.tweenPaths?.(false)?.tweenShapes?.(false);
  }
}
