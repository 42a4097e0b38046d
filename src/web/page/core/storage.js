// What the browser keeps: JSON with a version, under keys that start with "moara.".

/** @typedef {"localStorage" | "sessionStorage"} Area The second lasts as long as its tab. */

export const VERSION = 3;
/** Version 2 differs only in its games, which upgrade.js reads. */
const READABLE = [2, VERSION];
const PREFIX = "moara.";

/** What could not be stored, and lasts only as long as the page. @type {Map<string, object>} */
const unsaved = new Map();

export const isFull = () => unsaved.size > 0;

/** Anything damaged, forbidden or of another version reads as nothing. @param {string} key @param {Area} area @returns {any} */
export function read(key, area = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const { version, ...value } = JSON.parse(window[area].getItem(PREFIX + key) ?? "");
    return READABLE.includes(version) ? value : null;
  } catch {
    return null;
  }
}

/** Stores a value if there is room, and says whether there was. @param {string} key @param {object} value @param {Area} area */
export function tryWrite(key, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...value }));
    unsaved.delete(key);
    return true;
  } catch {
    return false;
  }
}

/** Stores a value, or else holds it until there is room. @param {string} key @param {object} value */
export function write(key, value) {
  if (!tryWrite(key, value)) unsaved.set(key, value);
}

/** @param {string} key */
export function erase(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Where storage is forbidden, nothing was stored.
  }
}

export function retryUnsaved() {
  for (const [key, value] of unsaved) tryWrite(key, value);
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} start */
export function keys(start) {
  const stored = storedKeys()
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/**
 * A stored object with defaults. It is read afresh each time, since other tabs share it.
 * @template {object} T @param {string} key @param {T} defaults
 */
export function setting(key, defaults) {
  /** @param {[string, unknown]} field A damaged one gives way to its default. */
  function isSound([name, value]) {
    const usual = /** @type {Record<string, unknown>} */ (defaults)[name];
    return usual === null || usual === undefined || value?.constructor === usual.constructor;
  }
  /** @returns {T} */
  const get = () => ({ ...defaults, ...Object.fromEntries(Object.entries(read(key) ?? {}).filter(isSound)) });
  return { get, set: (/** @type {Partial<T>} */ changes) => write(key, { ...get(), ...changes }) };
}
