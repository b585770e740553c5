// The browser's end of the app: it starts the other modules, and carries out each reply.

import { noticePlotly } from "./charts.js";
import { bridge, dark, isIdle, meanwhile, reportBrowser, sayHello, send } from "./connection.js";
import { draw, watchScrolling } from "./drawing.js";
import { fit } from "./fit.js";
import { takeOverHistory, writeAddress } from "./history.js";
import { listenForInput } from "./input.js";
import { onPoint } from "./pointing.js";
import { saveMade } from "./saving.js";
import { fileOf, keepFile, keepPlaces, putFirst, recall, store, tryStorage } from "./storage.js";
import { fillSlots, isConnected, watch } from "./streamlit.js";
import { listenForSwipes } from "./swiping.js";
import { forgetSent, listenForTyping } from "./typing.js";

const root = document.documentElement;

// A reply repeats a request until it is answered.
function once(request, carryOut) {
  if (bridge.asked.has(request)) return;
  bridge.asked.add(request);
  meanwhile(carryOut());
}

function receive(relay) {
  const reply = JSON.parse(new TextDecoder().decode(relay.data));
  bridge.relay = relay;
  if (reply.epoch !== bridge.epoch || reply.seen < bridge.seen) return;
  const hadLoad = bridge.unseen.some(([, name]) => name === "found");
  Object.assign(bridge, { ready: true, wanted: reply.wanted, seen: reply.seen, unseen: bridge.unseen.filter(([n]) => n > reply.seen) });
  if (reply.wanted) {
    return once(`${reply.wanted} ${isIdle() && reply.seen}`, async () => isIdle() && send("found", [reply.wanted, await fileOf(reply.wanted)]));
  }
  root.toggleAttribute("data-busy", !isIdle());
  if (reply.seen >= bridge.returned) writeAddress(reply.address, reply.entries > bridge.entries);
  bridge.entries = reply.entries;
  draw(reply);
  keep(reply);
  const isNewFile = reply.file?.[0] > bridge.saved;
  if (isNewFile) {
    bridge.saved = reply.file[0];
    meanwhile(saveMade(...reply.file.slice(1)));
  }
  reportBrowser();
  if (hadLoad || isNewFile) send("kept", ""); // or Streamlit and the server would go on holding it
}

function keep(reply) {
  for (const [key, content] of Object.entries(reply.keep)) {
    once(key, () => keepFile(key, content).then(() => (send("kept", key), reportBrowser())));
  }
  for (const key of bridge.asked) if (!(key in reply.keep)) bridge.asked.delete(key);
  if (Object.keys(reply.places).length) keepPlaces(reply.places);
  if (reply.places.lectures) bridge.lectures = JSON.stringify(reply.places.lectures);
  if (reply.earlier) store("sessionStorage", "earlier", reply.earlier);
  // Only when it has changed, or two tabs would take turns at being first for ever.
  const table = JSON.stringify([reply.table, reply.replaces]);
  if (table !== bridge.table) meanwhile(putFirst(reply.table, reply.replaces).then(reportBrowser));
  bridge.table = table;
}

// One tab may collect steps while another shows the list.
function followLectures() {
  const { lectures = {} } = recall("localStorage", "places", {});
  const told = JSON.stringify(lectures);
  if (told !== bridge.lectures && send("places", { lectures })) bridge.lectures = told;
}

function onConnection() {
  const wasOffline = root.hasAttribute("data-offline");
  root.toggleAttribute("data-offline", !isConnected());
  if (wasOffline && isConnected()) sayHello();
}

function start({ pages, mostBytes }) {
  const page = Object.assign(document.createElement("div"), { className: "ss-root" });
  Object.assign(bridge, { receive, onHello: forgetSent, pending: 0, mostBytes, page });
  // Before the first screen has come, there is nothing to return from but the hello itself.
  takeOverHistory(pages, (address) => send("return", address) || (isConnected() && sayHello()));
  listenForInput();
  listenForTyping();
  listenForSwipes();
  addEventListener("pointerover", onPoint);
  watchScrolling();
  watch({ onConnection, onElements: () => (fillSlots(page), noticePlotly()) });
  addEventListener("resize", () => fit(page));
  for (const change of ["resize", "storage"]) addEventListener(change, reportBrowser);
  addEventListener("storage", followLectures);
  dark.addEventListener("change", reportBrowser);
  tryStorage().then(reportBrowser);
}

// It is called whenever Streamlit has made the component anew, and so has lost its hello.
export function connect(outer) {
  bridge.outer = outer;
  if (!bridge.page) start(outer.data);
  if (bridge.page.parentNode === outer.parentElement) return;
  outer.parentElement.append(bridge.page);
  sayHello();
}
