// A swipe to the side takes a step.

import { canStep, send } from "./connection.js";

const LEAST_SWIPE = 60;

let touched = null;

function onTouchStart({ touches, target }) {
  let box = target;
  while (box && !(box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX === "auto")) box = box.parentElement;
  const isFree = touches.length === 1 && !box && !target.closest("input, .ss-menu, .shapelayer") && (visualViewport?.scale ?? 1) < 1.05;
  touched = isFree ? [touches[0].clientX, touches[0].clientY] : null;
}

// The browser would take a long swipe for Back.
function onTouchMove(event) {
  if (!touched || !canStep() || !event.cancelable || event.touches.length > 1) return;
  const [{ clientX, clientY }] = event.touches;
  if (Math.abs(clientX - touched[0]) > 2 * Math.abs(clientY - touched[1])) event.preventDefault();
}

function onTouchEnd({ changedTouches: [end] }) {
  if (!touched || !canStep()) return;
  const [across, down] = [end.clientX - touched[0], end.clientY - touched[1]];
  if (Math.abs(across) > Math.max(LEAST_SWIPE, 2 * Math.abs(down))) send("move", across < 0 ? 1 : -1);
}

export function listenForSwipes() {
  addEventListener("touchstart", onTouchStart, { passive: true });
  addEventListener("touchmove", onTouchMove, { passive: false });
  addEventListener("touchend", onTouchEnd);
}
