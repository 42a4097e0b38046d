// The list of games. Each is stored by itself, so tabs that work on different games never collide.

import { erase, keys, read, retryUnsaved, tryWrite, write } from "./storage.js";

/** @import { Assessment, Goal, Side, Summary } from "./api.js" */

/**
 * @typedef {"play" | "analyse" | "review" | "train"} Mode
 * @typedef {{side: Side, level: number, movetime: number, seed: number}} Opponent
 *
 * @typedef {object} Entry A game, and all that is under way in it. A path is the moves from the start.
 * @property {string} id Ids sort by age.
 * @property {string} record PGN, with the variations, comments and review.
 * @property {Summary} summary
 * @property {Mode} mode
 * @property {string} path The position on the board.
 * @property {string} [pending] The start of a turn from there.
 * @property {?string} [live] Where play stands, if that is not the end of the main line.
 * @property {?Opponent} [opponent] The engine's part.
 * @property {boolean} [open] Analysis may lengthen the main line, as it is nobody's game.
 * @property {{id: string, name: string, number: number}} [file] Where it came from.
 * @property {string[]} [remarks] What the reader of the file had to say.
 * @property {?import("../analysis/setup.js").Draft} [draft] The position being set up.
 * @property {?{movetime: number, found: Assessment[]}} [reviewing]
 * @property {?import("../review/retry.js").Retry} [retry]
 * @property {{name: string, goal: Goal, spoiled?: ?string}} [drill] `spoiled` is the path that missed the goal.
 * @property {import("../training/puzzles.js").Puzzle} [puzzle] A puzzle is not in the list.
 */

const KEY = "game.";

/** The games of files that were too large to store. @type {Map<string, Entry>} */
const visitors = new Map();

let lastTime = 0;

export function newId() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${lastTime.toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}

/** @param {string} id @returns {?Entry} */
export function find(id) {
  const entry = read(KEY + id) ?? visitors.get(id);
  const isWhole = typeof entry?.record === "string" && typeof entry.path === "string" && entry.summary?.tags && entry.summary.rules;
  return isWhole ? entry : null;
}

/** The newest first, and a file's games together in their order. @returns {Entry[]} */
export function entries() {
  const ids = new Set([...keys(KEY).map((key) => key.slice(KEY.length)), ...visitors.keys()]);
  const batch = (/** @type {Entry} */ entry) => entry.file?.id ?? entry.id;
  return [...ids].flatMap((id) => find(id) ?? [])
    .sort((a, b) => Number(batch(b) > batch(a)) - Number(batch(b) < batch(a)) || (a.file?.number ?? 0) - (b.file?.number ?? 0));
}

/**
 * Stores a game whose record was `before`, and gives it back. If another tab has changed it since,
 * both versions are kept.
 * @param {Entry} entry @param {string} before
 */
export function keep(entry, before) {
  const stored = find(entry.id)?.record ?? before;
  if (stored !== before && stored !== entry.record) {
    if (entry.record === before) return entry;
    entry = { ...entry, id: newId() };
  }
  write(KEY + entry.id, entry);
  return entry;
}

/** Stores all of a file's games or none, so that one file cannot crowd out what is played. @param {Entry[]} games */
export function keepAll(games) {
  if (games.every((entry) => tryWrite(KEY + entry.id, entry))) return true;
  for (const entry of games) {
    erase(KEY + entry.id);
    visitors.set(entry.id, entry);
  }
  return false;
}

/** @param {Entry[]} games */
export function remove(games) {
  for (const { id } of games) {
    erase(KEY + id);
    visitors.delete(id);
  }
  retryUnsaved();
}
