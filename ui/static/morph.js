// Putting the server's HTML on the page. Only what differs is touched, so a box keeps its cursor
// and a list its scroll position.

export function morph(old, fresh) {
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
