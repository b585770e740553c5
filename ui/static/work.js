// Save my work and Open my work: all that the browser keeps, as one file. docs/keeping.md has its
// format. Whatever is kept as a place, or as a file that a place names, is in it.

import { meanwhile, sayHello, send } from "./connection.js";
import { saveFile } from "./saving.js";
import { changeList, fileOf, keepFile, keepPlaces, listedTables, recall } from "./storage.js";

const FORMAT = "splitsteps-work";
const VERSION = 1;
const KEY = /(?=([0-9a-f]{16})(?![0-9a-f]))/g; // it may follow an escape such as %3D

export async function saveWork() {
  const work = { format: FORMAT, version: VERSION, tables: listedTables(), places: recall("localStorage", "places", {}), files: {} };
  const mentions = JSON.stringify([work.tables.map(({ key, query }) => [key, query]), work.places]);
  for (const key of new Set([...mentions.matchAll(KEY)].map((found) => found[1]))) {
    const content = await fileOf(key);
    if (content) work.files[key] = content;
  }
  const today = new Date().toLocaleDateString("sv"); // as 2025-03-01
  saveFile(`splitsteps-${today}.json`, new Blob([JSON.stringify(work)]));
}

const isRecord = (value, ofEach) => value?.constructor === Object && Object.values(value).every(ofEach);
const isTexts = (value) => isRecord(value, (text) => typeof text === "string");
const isTable = (entry) => isTexts(entry) && ["key", "name", "size", "query"].every((field) => field in entry);

// The reason that it cannot be opened, if there is one.
function faultOf(work) {
  if (work?.format !== FORMAT) return "not-work";
  if (work.version > VERSION) return "newer-work";
  const isWhole = Array.isArray(work.tables) && work.tables.every(isTable) && isRecord(work.places, isTexts) && isTexts(work.files);
  return isWhole ? null : "not-work";
}

// It adds to what is here. Of two runs through one exercise, the one that got further stays.
async function takeIn(file) {
  const work = await file.text().then(JSON.parse).catch(() => null);
  const fault = faultOf(work);
  if (fault) return send("refused", fault);
  for (const [key, content] of Object.entries(work.files)) if (!(await fileOf(key))) await keepFile(key, content);
  for (const table of work.tables) {
    changeList((entries) => (entries.some(({ key }) => key === table.key) ? entries : [...entries, table]), [table.key]);
  }
  const here = recall("localStorage", "places", {});
  const entries = (place) => place?.log?.split("|").length ?? 0;
  const merged = (ours, theirs) => (entries(theirs) > entries(ours) ? theirs : { ...theirs, ...ours });
  keepPlaces(Object.fromEntries(Object.entries(work.places).map(([name, place]) => [name, merged(here[name], place)])));
  sayHello({ opened: file.name });
}

export function openWork() {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  chooser.onchange = () => meanwhile(takeIn(chooser.files[0]));
  chooser.click();
}
