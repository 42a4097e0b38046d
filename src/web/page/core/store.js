// Everything that the page knows now. Each change redraws what depends on it.

import { setting } from "./storage.js";

/** @import { Catalogue, View } from "./requests.js" */
/** @import { Entry } from "./library.js" */

/**
 * @typedef {object} Analysis Scores are for the side to move, and the best come first.
 * @property {import("./requests.js").BestLine[]} lines
 * @property {import("./requests.js").Valued[]} values
 * @property {Record<string, import("./requests.js").Trap>} traps By move.
 * @property {number} depth
 * @property {boolean} finished
 *
 * @typedef {object} Status What is said beside the board.
 * @property {string} title
 * @property {import("./dom.js").Child[]} [detail]
 * @property {?import("./requests.js").MoveReason} [reason] Why the move is good or bad.
 * @property {string} [tone] A class of style.
 */

/** Nothing is drawn until the first three are there. @type {any} */
const LOADING = null;

export const state = {
  /** @type {Catalogue} */
  catalogue: LOADING,
  /** @type {Entry} The game or puzzle on the board. */
  entry: LOADING,
  /** @type {View} The entry, as the rules see it. */
  view: LOADING,
  /** @type {?string} The stone that has been picked up. */
  held: null,
  /** @type {?Analysis} */
  analysis: null,
  /** The comment on the current move is being written. */
  commenting: false,
  /** @type {?string} Why the engine's work has stopped. */
  trouble: null,
};

/** Names the position on the board, among all the games'. */
export const hereKey = () => `${state.entry.id} ${state.entry.path}`;

/** What outlasts the games. */
export const settings = setting("settings", {
  /** @type {?string} */
  language: null,
  /** @type {?string} The game that was on a board last. */
  latest: null,
  /** The rules have been seen. */
  welcomed: false,
  sound: true,
  /** The New game form, as it was last sent. */
  game: "",
  /** @type {Record<string, Record<string, string>>} By game. */
  houseRules: {},
  timeControl: "",
  names: ["", ""],
  side: "0",
  level: 3,
  movetime: 1000,
});

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called after each update, once there is a view. */
export const onUpdate = (listener) => listeners.push(listener);

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (state.view) for (const listener of listeners) listener();
}
