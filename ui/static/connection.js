// What goes to the server. Actions are numbered, and all that it has not yet seen are sent each
// time, so that none is lost when Streamlit merges quick reruns.

import { roomOfStep, scaleOfWindow, turnPage } from "./fit.js";
import { presentAddress } from "./history.js";
import { kept, listedTables, recall } from "./storage.js";
import { isConnected } from "./streamlit.js";

export const bridge = (window.splitsteps ??= {});
export const dark = matchMedia("(prefers-color-scheme: dark)");
const PHONE = 700;

export const isIdle = () => bridge.seen === bridge.count;
export const isPhone = () => innerWidth < PHONE;
export const canStep = () => bridge.page.querySelector(".ss-stepper");

// An action that cannot be sent now is dropped: applied later, it would come as a surprise.
export function send(name, argument) {
  if (!bridge.ready || !isConnected()) return 0;
  // A working that has pages turns them first, unless the step on screen is already on its way out.
  if (name === "move" && bridge.unseen.every(([, other]) => other === "browser") && turnPage(Number(argument))) return 0;
  bridge.unseen.push([++bridge.count, name, argument]);
  if (name === "return") bridge.returned = bridge.count;
  document.documentElement.toggleAttribute("data-busy", true);
  bridge.relay.setStateValue("sent", { epoch: bridge.epoch, actions: [...bridge.unseen] });
  return bridge.count;
}

function aboutBrowser() {
  return { dark: dark.matches, scale: scaleOfWindow(), room: roomOfStep(), narrow: isPhone(), plotly: bridge.plotly, storage: kept.storage, tables: listedTables() };
}

export function reportBrowser() {
  const told = JSON.stringify(aboutBrowser());
  if (told !== bridge.told && send("browser", JSON.parse(told))) bridge.told = told;
}

// On each connection the server is told all that it needs, since it may have forgotten this tab.
export function sayHello(more = {}) {
  const browser = aboutBrowser();
  Object.assign(bridge, { epoch: String(Math.random()), ready: false, unseen: [], asked: new Set(), told: JSON.stringify(browser) });
  Object.assign(bridge, { count: 0, seen: 0, returned: 0, entries: 0, saved: 0 });
  bridge.onHello();
  const places = recall("localStorage", "places", {});
  const earlier = recall("sessionStorage", "earlier", []);
  bridge.outer.setStateValue("hello", { epoch: bridge.epoch, address: presentAddress(), places, earlier, browser, ...more });
}

// The page is not settled until this is.
export function meanwhile(promise) {
  bridge.pending++;
  return promise.finally(() => bridge.pending--);
}
