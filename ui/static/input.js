// Keys and clicks. Each becomes an action, unless the browser can carry it out.

import { bridge, canStep, isIdle, send } from "./connection.js";
import { linkTo } from "./history.js";
import { saveChart } from "./saving.js";
import { forgetEverything } from "./storage.js";
import { DATA_FRAME, TREE_NODE, UPLOADER } from "./streamlit.js";
import { BOX } from "./typing.js";
import { openWork, saveWork } from "./work.js";

const KEYS = {
  ArrowRight: ["move", 1], PageDown: ["move", 1], ArrowLeft: ["move", -1], PageUp: ["move", -1],
  Home: ["first", ""], End: ["last", ""],
};

const LETTERS = { l: "add-step", L: "add-node", r: "resume", R: "resume" };

const openMenu = () => bridge.page.querySelector("[aria-expanded=true], .ss-dialog");

// Auto-play

let playing = null;

function play(seconds) {
  clearInterval(playing);
  const step = () => (bridge.page.querySelector(".ss-stepper:not([data-ended]), .ss-right [data-turn='1']:enabled:not([data-act])") ? isIdle() && send("move", 1) : play(0));
  playing = seconds ? setInterval(step, seconds * 1000) : null;
  document.documentElement.toggleAttribute("data-playing", !!seconds);
}

// Keys

let isPointing = false; // whether the pointer was used last, and not the keyboard

function onKey(event) {
  const { target, key } = event;
  isPointing = false;
  if (event.isComposing || event.keyCode === 229) return; // an input method is choosing its words
  const take = () => (event.preventDefault(), event.stopPropagation());
  if (playing) return play(0), key.length === 1 || key in KEYS ? take() : undefined;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape" && openMenu()) return send("menu", "");
  if (key === "Enter" && target.matches?.("[data-go]")) return send("go", target.dataset.go);
  if (target.matches?.(".ss-editor input") && ["Enter", "ArrowDown", "ArrowUp"].includes(key)) {
    return take(), moveInGrid(target, key === "ArrowUp" || event.shiftKey ? -1 : 1);
  }
  if (key === "Enter" && target.matches?.("input[data-change]")) return take(), target.blur();
  if (key in LETTERS && !target.matches?.(`${BOX}, select`)) return send(LETTERS[event.shiftKey ? key.toUpperCase() : key.toLowerCase()], "");
  if (!(key in KEYS) || !canStep() || target.closest?.(DATA_FRAME)) return;
  // A clicker sends Page keys or arrows. Page keys always step; arrows are left to a cursor.
  if (target.matches?.(BOX) && !key.startsWith("Page")) return;
  take();
  send(...(event.shiftKey && KEYS[key][1] === 1 ? ["skip", ""] : KEYS[key]));
}

function moveInGrid(box, by) {
  const [line, column] = box.dataset.name.split(" ").map(Number);
  const next = bridge.page.querySelector(`.ss-editor [data-name="${line + by} ${column}"]`);
  box.blur();
  (next ?? box).focus();
  (next ?? box).select();
}

// Clicks

// navigator.clipboard exists only on localhost and https, and a classroom server is neither.
function copy(text, control) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  field.style.cssText = "position:fixed;opacity:0";
  control.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  control.classList.add("ss-copied");
  setTimeout(() => control.classList.remove("ss-copied"), 1200);
}

const IN_THE_BROWSER = {
  "copy-link": (address, control) => (copy(linkTo(address), control), setTimeout(closeMenu, 700, "share")),
  copy,
  play: (seconds) => (send("menu", ""), play(Number(seconds))),
  forget: () => forgetEverything().then(() => location.replace(linkTo(""))),
  "save-chart": (argument) => saveChart(bridge.page, ...argument.split(" ")),
  "save-work": saveWork,
  "open-work": openWork,
};

function closeMenu(name) {
  if (openMenu()?.dataset.with !== name) return;
  if (isIdle()) send("menu", "");
  else setTimeout(closeMenu, 100, name); // the answer on its way may have closed it
}

function onClick(event) {
  const { target } = event;
  const control = target.closest(`[data-act], [data-go], ${TREE_NODE}`);
  play(0);
  // Alone: Streamlit would merge it with an action, and then not interrupt.
  if (control?.dataset.act === "cancel") return bridge.outer.setTriggerValue("cancel", true);
  if (openMenu() && target.isConnected && !target.closest(".ss-opener, .ss-stepper, [data-act=menu]")) send("menu", "");
  if (!control) return;
  // The second click of a double click would land on whatever has taken the button's place.
  if (control.dataset.once && event.detail > 1) return;
  if (control.href && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  const { act = "go", with: argument = control.dataset.go ?? control.id.replace(/^[^:]*:?/, ""), fullScreen } = control.dataset;
  if (fullScreen === "on") document.documentElement.requestFullscreen?.().catch(() => {});
  if (fullScreen === "off" && document.fullscreenElement) document.exitFullscreen();
  if (act in IN_THE_BROWSER) IN_THE_BROWSER[act](argument, control);
  else if (argument || act !== "go") send(act, argument);
  const isChoice = control.closest(".ss-menu") && act !== "menu" && (act === "go" || control.closest("[data-closes]"));
  if (isChoice && send("menu", "")) control.closest(".ss-menu").dataset.chosen = "1"; // it goes at once, however long the work
}

// A control that kept the focus after a click would get the keyboard's frame at the next →.
function dropFocus({ target, type }) {
  const control = target.closest?.(type === "click" ? "button, a, summary" : "select, input[type=range]");
  if (isPointing && control === document.activeElement) control.blur();
}

// Streamlit would refuse it too, but say why only on hover, and in English.
function refuseLargeFile(event) {
  const [file] = (event.dataTransfer ?? event.target).files ?? [];
  if (!(file?.size > bridge.mostBytes && event.target.closest(UPLOADER))) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "change") event.target.value = "";
  else event.target.dispatchEvent(new DragEvent("dragleave", { bubbles: true }));
  send("refused", "too-large");
}

export function listenForInput() {
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("click", onClick);
  for (const type of ["click", "change"]) addEventListener(type, dropFocus);
  for (const type of ["change", "drop"]) addEventListener(type, refuseLargeFile, true);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && bridge.page.querySelector(".ss-lecture")) send("set", '{"lecture": null}');
  });
}
