// The one place that writes the address and the history.

import { scroller } from "./streamlit.js";

const LONGEST_QUERY = 7000; // web servers refuse much more, so a longer one goes after the #
const pushEntry = History.prototype.pushState.bind(history);
const replaceEntry = History.prototype.replaceState.bind(history);
export const trail = { base: "/", retry: null, top: 0 }; // `top`: how far the page returned to was scrolled

export function takeOverHistory(pages, onReturn) {
  trail.base = location.pathname.replace(new RegExp(`(/(${pages.join("|")}))?/?$`), "/");
  history.pushState = history.replaceState = () => {}; // Streamlit would add entries of its own
  addEventListener("popstate", ({ state }) => {
    trail.top = state?.top ?? 0;
    clearTimeout(trail.retry);
    onReturn(presentAddress());
  });
}

export function presentAddress() {
  const page = location.pathname.slice(trail.base.length).replace(/\/$/, "");
  return `${page}?${location.search ? location.search.slice(1) + tableInLink() : location.hash.slice(1)}`;
}

const tableInLink = () => (/^#(table|tree-text)=/.test(location.hash) ? location.hash : "");

export function linkTo(address) {
  const isLong = address.split("#")[0].length > LONGEST_QUERY;
  return location.origin + trail.base + (isLong ? address.replace("#", "&").replace("?", "#") : address);
}

export function writeAddress(address, isNewEntry) {
  clearTimeout(trail.retry);
  if (address === presentAddress()) return;
  const url = linkTo(address);
  try {
    if (isNewEntry) replaceEntry({ top: scroller().scrollTop }, "");
    (isNewEntry ? pushEntry : replaceEntry)(null, "", url);
  } catch {
    // Safari refuses more than a hundred changes in a short while, as when a key is held down.
    trail.retry = setTimeout(writeAddress, 500, address, isNewEntry);
  }
}
