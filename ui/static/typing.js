// A box shows the State's value, unless it holds text that is unsent, or whose refusal is on screen.

import { isIdle, send } from "./connection.js";
import { recall, store } from "./storage.js";

export const BOX = "textarea, input:not([type=range], [type=file])";
const PAUSE = 500; // ms
const typed = recall("sessionStorage", "typed", {});

function noteTyped(box, sent) {
  if (!box.name) return;
  typed[box.name] = { text: box.value, sent };
  store("sessionStorage", "typed", typed);
}

function sendChange(control, text) {
  const sent = send(control.dataset.change, JSON.stringify({ [control.dataset.name]: text }));
  if (sent) noteTyped(control, sent);
}

function onChange({ target }) {
  if (!target.dataset?.change) return;
  sendChange(target, target.dataset.stops ? JSON.parse(target.dataset.stops)[target.value] : target.value);
}

// A box marked data-live is sent at each pause in the typing.
let pause = null;

function onInput({ target, isComposing }) {
  if (!target.matches(BOX)) return;
  noteTyped(target);
  clearTimeout(pause);
  if (target.dataset.live && !isComposing) pause = setTimeout(() => target.isConnected && onChange({ target }), PAUSE);
}

// Enter sends a box marked data-enter, which is a textarea only so that pasted lines stay apart.
function onEnter(event) {
  const { target, key, shiftKey, isComposing, keyCode } = event;
  if (key !== "Enter" || !target.dataset?.enter || shiftKey || isComposing || keyCode === 229) return;
  event.preventDefault();
  target.form.requestSubmit();
}

function onPaste(event) {
  const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
  if (!event.target.matches?.(".ss-editor input") || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  sendChange(event.target, text);
}

function onSubmit(event) {
  event.preventDefault();
  const boxes = [...event.target.querySelectorAll(BOX)];
  const sent = send(event.target.dataset.submit, boxes.map((box) => box.value));
  if (sent) for (const box of boxes) noteTyped(box, sent);
}

export function showValues(page, { seen, refused }) {
  for (const [name, entry] of Object.entries(typed)) {
    if (entry.sent === refused) entry.isRefused = true;
    else if (entry.sent <= seen || entry.isRefused) delete typed[name];
    else continue;
    store("sessionStorage", "typed", typed);
  }
  for (const box of page.querySelectorAll(":is(input, textarea)[name], input[type=range]")) {
    const text = typed[box.name]?.text ?? box.defaultValue;
    if (box.value !== text && (box.name || isIdle())) {
      const wasSelected = box === document.activeElement && box.selectionEnd > box.selectionStart;
      box.value = text;
      if (wasSelected) box.select();
    }
  }
  for (const option of isIdle() ? page.querySelectorAll("option[selected]") : []) option.selected = true;
}

// A new connection numbers its actions afresh.
export function forgetSent() {
  for (const entry of Object.values(typed)) delete entry.sent;
}

export function listenForTyping() {
  addEventListener("change", onChange);
  for (const type of ["input", "compositionend"]) addEventListener(type, onInput);
  addEventListener("keydown", onEnter);
  // A box that got its text back after a reload has no change to report.
  addEventListener("focusout", ({ target }) => target.dataset?.change && typed[target.name] && !typed[target.name].sent && onChange({ target }));
  addEventListener("paste", onPaste);
  addEventListener("submit", onSubmit);
}
