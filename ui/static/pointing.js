// What the pointer shows: a row's values, and the rows that a count or a fraction counts.

import { bridge } from "./connection.js";

function markRows(page, count) {
  const [counted, among] = ["counts", "among"].map((name) => new Set(count?.dataset[name]?.split(" ")));
  for (const row of page.querySelectorAll(count ? ".ss-body [data-row]" : ".ss-counted, .ss-among, .ss-dim")) {
    const id = row.dataset.row;
    row.classList.toggle("ss-counted", counted.has(id));
    row.classList.toggle("ss-among", among.has(id) && !counted.has(id));
    row.classList.toggle("ss-dim", !!count && !counted.has(id) && !among.has(id));
  }
}

function showTip(page, chip) {
  page.querySelector(".ss-tip")?.remove();
  if (!chip || chip.closest(".ss-data")) return;
  const tip = Object.assign(document.createElement("div"), { className: "ss-tip", textContent: chip.dataset.tip });
  page.append(tip);
  const box = chip.getBoundingClientRect();
  const below = box.bottom + 6 + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${below ? box.bottom + 6 : Math.max(4, box.top - 6 - tip.offsetHeight)}px`;
}

export function onPoint({ target }) {
  const { page } = bridge;
  markRows(page, target.closest?.("[data-counts], [data-among]"));
  showTip(page, target.closest?.("[data-tip]"));
}
