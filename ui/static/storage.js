// What the browser keeps, so that the server need keep nothing: files in IndexedDB by the hash of
// their content; the list of tables and each page's place in localStorage; and for this tab alone,
// what can be undone and any text that is not yet sent. Nothing is deleted to make room.

const PREFIX = "splitsteps.1."; // the number is the version of what is kept
const MOST_VERSIONS = 60; // of a table, that Back knows to be earlier ones
const LEAST_ROOM = 30 * 2 ** 20;

export const kept = { storage: "fine" };
// What the browser would not take lasts as long as the page.
const spare = { values: {}, files: new Map() };

function stored(where, name) {
  try {
    return JSON.parse(window[where].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export const recall = (where, name, otherwise) => spare.values[name] ?? stored(where, name) ?? otherwise;

export function store(where, name, value) {
  try {
    window[where].setItem(PREFIX + name, JSON.stringify(value));
    delete spare.values[name];
  } catch (error) {
    spare.values[name] = value;
    refused(error);
  }
}

function refused(error) {
  kept.storage = error?.name === "QuotaExceededError" ? "full" : "refused";
}

// Resolves once the request's transaction is on disk; with undefined if the browser refuses.
function withFiles(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${PREFIX}files`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction("files", "readwrite");
        const asked = request(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(asked.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  }).catch(refused);
}

// So that a learner is told before they upload, and not after.
export async function tryStorage() {
  store("localStorage", "tried", true);
  await withFiles((files) => files.put("", "tried"));
  const room = await navigator.storage?.estimate?.().catch(() => {});
  if (room && room.quota - room.usage < LEAST_ROOM) kept.storage = "full";
}

// Files

let writing = Promise.resolve();
let persisting = null;

export function keepFile(key, content) {
  persisting ??= navigator.storage?.persist?.().catch(() => {}); // or the browser may evict it all
  spare.files.set(key, content);
  const written = withFiles((files) => files.put(content, key)).then((done) => done && spare.files.delete(key));
  return (writing = Promise.all([writing, written]).then(() => {}));
}

export const fileOf = async (key) => spare.files.get(key) ?? (await withFiles((files) => files.get(key))) ?? null;

// The list of tables, latest first. A table takes the place of its `replaced` versions only once
// its own file is on disk.

const named = (entries) => (entries ?? []).filter((entry) => entry.name);
export const listedTables = () => named(recall("localStorage", "tables"));

export function changeList(change, keys) {
  const shown = change(listedTables());
  const onDisk = named(stored("localStorage", "tables"));
  const isDiverged = "tables" in spare.values;
  const isWritten = !keys.some((key) => spare.files.has(key));
  if (isWritten) store("localStorage", "tables", change(onDisk));
  if (isDiverged || !isWritten) spare.values.tables = shown;
}

export async function putFirst(entry, replaced) {
  await writing;
  const isGone = ({ key }) => key === entry?.key || replaced.includes(key);
  changeList((entries) => {
    const keys = [...entries.filter(isGone).flatMap(({ was }) => was?.split(" ") ?? []), ...replaced];
    const was = [...new Set(keys)].filter(Boolean).slice(-MOST_VERSIONS).join(" ");
    return [...(entry ? [{ ...entry, was }] : []), ...entries.filter((other) => !isGone(other))];
  }, [entry?.key]);
}

export function keepPlaces(changed) {
  const places = Object.entries({ ...recall("localStorage", "places", {}), ...changed });
  store("localStorage", "places", Object.fromEntries(places.filter(([, place]) => Object.keys(place).length)));
}

export async function forgetEverything() {
  await withFiles((files) => files.clear());
  for (const name of ["tables", "places"]) store("localStorage", name, null);
  for (const name of ["typed", "earlier"]) store("sessionStorage", name, null);
}
