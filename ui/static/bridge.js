// The browser's end of the connection. Actions are numbered, and all that the server has not yet
// seen are sent each time, so that none is lost when Streamlit merges quick reruns.

const bridge = (window.splitsteps ??= {});
const root = document.documentElement;
const dark = matchMedia("(prefers-color-scheme: dark)");
const PHONE = 700;

const isConnected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
const isIdle = () => bridge.seen === bridge.count;

// An action that cannot be sent now is dropped: applied later, it would come as a surprise.
function send(name, argument) {
  if (!bridge.ready || !isConnected()) return 0;
  bridge.unseen.push([++bridge.count, name, argument]);
  if (name === "return") bridge.returned = bridge.count;
  root.toggleAttribute("data-busy", true);
  report();
  return bridge.count;
}

function report() {
  bridge.relay.setStateValue("sent", { epoch: bridge.epoch, actions: [...bridge.unseen] });
}

function aboutBrowser() {
  const scale = Math.max(1, Math.floor(Math.min(innerWidth / 1366, innerHeight / 768) * 50) / 50);
  const tables = entries().filter((entry) => entry.name);
  return { dark: dark.matches, scale, narrow: innerWidth < PHONE, storage: kept.storage, tables };
}

function reportBrowser() {
  const told = JSON.stringify(aboutBrowser());
  if (told !== bridge.told && send("browser", JSON.parse(told))) bridge.told = told;
}

// On each connection the server is told all that it needs, since it may have forgotten this tab.
function sayHello() {
  const browser = aboutBrowser();
  Object.assign(bridge, { epoch: String(Math.random()), ready: false, unseen: [], asked: new Set(), told: JSON.stringify(browser) });
  Object.assign(bridge, { count: 0, seen: 0, returned: 0, entries: 0 });
  for (const entry of Object.values(typed)) delete entry.sent;
  const places = recall("localStorage", "places", {});
  bridge.outer.setStateValue("hello", { epoch: bridge.epoch, address: presentAddress(), places, browser });
}

// A reply repeats a request until it is answered.
function once(request, carryOut) {
  if (bridge.asked.has(request)) return;
  bridge.asked.add(request);
  bridge.pending++;
  carryOut().finally(() => bridge.pending--);
}

function receive(relay) {
  const reply = JSON.parse(new TextDecoder().decode(relay.data));
  bridge.relay = relay;
  if (reply.epoch !== bridge.epoch || reply.seen < bridge.seen) return;
  const hadLoad = bridge.unseen.some(([, name]) => name === "found");
  Object.assign(bridge, { ready: true, wanted: reply.wanted, seen: reply.seen, unseen: bridge.unseen.filter(([n]) => n > reply.seen) });
  if (reply.wanted) {
    const fetching = () => withFiles((files) => files.get(reply.wanted));
    return once(`${reply.wanted} ${isIdle() && reply.seen}`, async () => isIdle() && send("found", [reply.wanted, (await fetching()) ?? null]));
  }
  for (const [key, content] of Object.entries(reply.keep)) {
    once(key, () => keepFile(key, content).then(() => (send("kept", key), reportBrowser())));
  }
  for (const key of bridge.asked) if (!(key in reply.keep)) bridge.asked.delete(key);
  root.toggleAttribute("data-busy", !isIdle());
  if (reply.seen >= bridge.returned) writeAddress(reply.address, reply.entries > bridge.entries);
  bridge.entries = reply.entries;
  draw(reply);
  keepPlaces(reply.places);
  // Only when it has changed, or two tabs would take turns at being first for ever.
  const table = JSON.stringify([reply.table, reply.replaces]);
  if (table !== bridge.table) putFirst(reply.table, reply.replaces);
  bridge.table = table;
  reportBrowser();
  if (hadLoad) send("kept", ""); // or Streamlit would hold the file as this component's state
}

function draw(reply) {
  const { page } = bridge;
  const where = () => page.firstElementChild?.className + page.querySelector(".ss-headline")?.dataset.step;
  const [before, hadBox] = [where(), page.querySelector("[autofocus]")];
  if (reply.html !== bridge.html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: (bridge.html = reply.html) });
    morph(page, template.content);
    fillSlots(page);
  }
  showValues(page, reply);
  if (root.lang !== reply.language) root.lang = reply.language;
  root.style.fontSize = `${16 * reply.scale}px`; // Streamlit too measures all in rem
  document.title = `${reply.title} · SplitSteps`;
  if (!hadBox) page.querySelector("[autofocus]")?.focus();
  if (where() !== before && (scroller().scrollTop || trail.top)) scroller().scrollTop = trail.top;
  if (reply.seen >= bridge.returned) trail.top = 0;
}

function watchConnection() {
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => {
    const wasOffline = root.hasAttribute("data-offline");
    root.toggleAttribute("data-offline", !isConnected());
    if (wasOffline && isConnected()) sayHello();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(() => fillSlots(bridge.page)).observe(app, { childList: true, subtree: true });
}

function start(pages) {
  Object.assign(bridge, { receive, pending: 0, page: Object.assign(document.createElement("div"), { className: "ss-root" }) });
  // Before the first screen has come, there is nothing to return from but the hello itself.
  takeOverHistory(pages, (address) => send("return", address) || (isConnected() && sayHello()));
  listen();
  watchConnection();
  for (const change of ["resize", "storage"]) addEventListener(change, reportBrowser);
  dark.addEventListener("change", reportBrowser);
  tryStorage().then(reportBrowser);
}

// Streamlit calls this whenever it has made the component anew, and so has lost its hello.
export default function (outer) {
  bridge.outer = outer;
  if (!bridge.page) start(outer.data);
  if (bridge.page.parentNode === outer.parentElement) return;
  outer.parentElement.append(bridge.page);
  sayHello();
}
