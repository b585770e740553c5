// Putting the server's HTML on the page. Only what differs is touched, so a box keeps its cursor
// and a list its scroll position.

function morph(old, fresh) {
  const olds = [...old.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, i) => {
    const own = olds[i];
    if (!own) old.append(node);
    else if (own.nodeName !== node.nodeName || own.type !== node.type || own.dataset?.slot !== node.dataset?.slot) own.replaceWith(node);
    else if (!own.attributes) own.data !== node.data && (own.data = node.data);
    else if (!own.isEqualNode(node)) {
      for (const { name } of [...own.attributes]) if (!node.hasAttribute(name) && name !== "open") own.removeAttribute(name);
      for (const { name, value } of node.attributes) if (own.getAttribute(name) !== value) own.setAttribute(name, value);
      if (!own.dataset.slot) morph(own, node);
    }
  });
  for (const node of olds.slice(news.length)) node.remove();
}

// Streamlit draws each tree, chart and upload box in a container of its own, which is moved into
// its slot. Streamlit only ever removes that container's wrapper, so it does not notice.
const wrappers = new Map();

function fillSlots(page) {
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
  for (const chart of page.querySelectorAll(".stGraphVizChart")) {
    chart.__graphviz__?.tweenPaths?.(false)?.tweenShapes?.(false);
  }
}
