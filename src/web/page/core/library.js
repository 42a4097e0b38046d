// The list of games. Each is stored by itself, so tabs that work on different games never collide.

import { erase, keys, read, retryUnsaved, tryWrite, write } from "./storage.js";

/** @import { Assessed, Sheet, Side, Summary } from "./requests.js" */

/**
 * @typedef {"play" | "analyse" | "review" | "train"} Mode
 * @typedef {{side: Side, level: number, movetime: number, seed: number}} Opponent
 *
 * @typedef {object} Entry A game, and all that is under way in it. A path is the moves from the start.
 * @property {string} id Ids sort by age.
 * @property {Sheet} sheet What was played. Only play/sheet.js changes a game's.
 * @property {string} record PGN: the sheet, with the lines tried, the comments and the review.
 * @property {Summary} summary
 * @property {Mode} mode
 * @property {string} path The position on the board.
 * @property {string} [pending] The start of a turn from there.
 * @property {?Sheet} [undone] The sheet before the Undos that Redo can take back.
 * @property {?Opponent} [opponent] The engine's part.
 * @property {boolean} [helped] The player has had a hint or a second try.
 * @property {?{path: string, text: string, preface: string}} [unsent] Comments that the record lacks as yet.
 * @property {{id: string, name: string, number: number}} [file] Where it came from.
 * @property {string[]} [remarks] What the reader of the file had to say.
 * @property {?Draft} [draft]
 * @property {?{movetime: number, found: Assessed[]}} [reviewing]
 * @property {?Retry} [retry]
 * @property {{name: string, goal: "win" | "save"}} [drill]
 * @property {Puzzle} [puzzle] A puzzle is not in the list.
 *
 * @typedef {Omit<Entry, "sheet"> & {sheet?: Sheet, live?: ?string}} Stored An entry, of this version or of version 2.
 *
 * @typedef {object} Draft The position being set up.
 * @property {Record<string, Side>} stones
 * @property {Record<string, Side>} marks
 * @property {number[]} hands
 * @property {Side} side
 * @property {string} text
 * @property {string} [error]
 *
 * @typedef {object} Retry
 * @property {Side} side
 * @property {number} node The mistake, on the sheet.
 * @property {boolean} [shown] The solution was asked for.
 *
 * @typedef {{path: string, move: string, result: "win" | "draw" | "loss", refutation: string[]}} Miss
 * @typedef {Omit<import("./requests.js").Posed, "view"> & PuzzleProgress} Puzzle
 * @typedef {object} PuzzleProgress
 * @property {Side} side The solver.
 * @property {string} at The path on which a move is asked for, or on which it was solved.
 * @property {number} step The right moves so far.
 * @property {Miss[]} misses
 * @property {Miss} [wrong] The only miss that version 2 kept.
 * @property {boolean} [counted] It has had its effect on the level.
 * @property {"solved" | "shown"} [over]
 */

const KEY = "game.";

/** The games of files that were too large to store. @type {Map<string, Entry>} */
const visitors = new Map();

let lastTime = 0;

export function newId() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${lastTime.toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}

/** @param {any} item @returns {item is Stored} */
export const isGame = (item) =>
  [item?.id, item?.record, item?.path, item?.summary?.result].every((field) => typeof field === "string") &&
  Boolean(item.summary.tags && item.summary.rules) &&
  ["play", "analyse", "review"].includes(item.mode);

/** @param {string} id */
export function find(id) {
  const entry = read(KEY + id) ?? visitors.get(id);
  return isGame(entry) ? entry : null;
}

/** The newest first, and a file's games together in their order. @returns {Stored[]} */
export function entries() {
  const ids = new Set([...keys(KEY).map((key) => key.slice(KEY.length)), ...visitors.keys()]);
  const batch = (/** @type {Stored} */ entry) => entry.file?.id ?? entry.id;
  return [...ids]
    .flatMap((id) => find(id) ?? [])
    .sort(
      (a, b) =>
        Number(batch(b) > batch(a)) - Number(batch(b) < batch(a)) || (a.file?.number ?? 0) - (b.file?.number ?? 0),
    );
}

/**
 * Stores a game whose record was `before`, and gives it back. If another tab has changed it since,
 * both versions are kept.
 * @template {Stored} Game @param {Game} entry @param {string} before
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

/** @param {Stored[]} games */
export function remove(games) {
  for (const { id } of games) {
    erase(KEY + id);
    visitors.delete(id);
  }
  retryUnsaved();
}
