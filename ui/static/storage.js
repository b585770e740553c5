// What the browser keeps, so that the server need keep nothing: tables in IndexedDB by the hash of
// their content; their list and each page's place in localStorage; and for this tab alone, any
// text that was typed and not yet sent.

const PREFIX = "splitsteps.1."; // the number is the version of what is kept
const MOST_LISTED = 30; // tables to switch between
const MOST_UNLISTED = 60; // earlier versions, drafts, and files to predict
const MOST_PLACES = 200;
const LEAST_ROOM = 30 * 2 ** 20;

const kept = { storage: "fine", spare: {} }; // `spare` serves where the browser refuses

function recall(where, name, otherwise) {
  try {
    return JSON.parse(window[where].getItem(PREFIX + name)) ?? kept.spare[name] ?? otherwise;
  } catch {
    return kept.spare[name] ?? otherwise;
  }
}

function store(where, name, value) {
  try {
    window[where].setItem(PREFIX + name, JSON.stringify(value));
  } catch (error) {
    kept.spare[name] = value;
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
async function tryStorage() {
  store("localStorage", "tried", true);
  await withFiles((files) => files.put("", "tried"));
  const room = await navigator.storage?.estimate?.().catch(() => {});
  if (room && room.quota - room.usage < LEAST_ROOM) kept.storage = "full";
}

// Latest first. An entry with a name is listed among the recent tables.
const entries = () => recall("localStorage", "tables", []);

function putFirst(entry, unlisted = []) {
  const others = entries().filter(({ key }) => key !== entry?.key).map((e) => (unlisted.includes(e.key) ? { key: e.key } : e));
  const all = entry ? [{ ...entries().find(({ key }) => key === entry.key), ...entry }, ...others] : others;
  const surplus = [...all.filter((e) => e.name).slice(MOST_LISTED), ...all.filter((e) => !e.name).slice(MOST_UNLISTED)];
  for (const { key } of surplus) withFiles((files) => files.delete(key));
  store("localStorage", "tables", all.filter((e) => !surplus.includes(e)));
}

function keepFile(key, content) {
  putFirst({ key });
  return withFiles((files) => files.put(content, key));
}

function keepPlaces(places) {
  const older = Object.entries(recall("localStorage", "places", {})).filter(([name]) => !(name in places));
  store("localStorage", "places", { ...Object.fromEntries(older.slice(-MOST_PLACES)), ...places });
}

async function forgetEverything() {
  await withFiles((files) => files.clear());
  for (const where of ["localStorage", "sessionStorage"]) {
    for (const name of ["tables", "places", "typed"]) store(where, name, null);
  }
}
