// Everything that the page knows, and the part of it that outlasts a reload.

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./api.js").Side} Side
 * @typedef {{side: Side, level: number, movetime: number, seed: number}} Opponent
 * @typedef {{record: string, ply: number}} Place
 */

export const state = {
  /** @type {import("./api.js").Game[]} */
  games: [],
  /** @type {?View} What is on the board. */
  view: null,
  /** @type {"play" | "analyse" | "review"} */
  mode: "play",
  /** @type {?Opponent} The engine's part in the game. */
  opponent: null,
  /** @type {?Place} Where the game was left, while other moves are being tried in analysis. */
  home: null,
  /** @type {?import("./review.js").Review} */
  review: null,
  /** @type {{from?: string, to?: string}} The move being entered. */
  gesture: {},
  /** @type {?import("./setup.js").Draft} The position being set up. */
  draft: null,
  /** @type {?import("./analysis.js").Analysis} */
  analysis: null,
  /** @type {?number} The moves that a running review has done. */
  reviewed: null,
  /** The engine failed to move. */
  stalled: false,
  /** The view is about to change. */
  busy: false,
};

export const currentGame = () => state.games.find((game) => game.name === state.view.game);
export const isAtEnd = () => state.view.ply === state.view.turns.length;
/** Tic-tac-toe is written in squares, and has no stones to hold. */
export const isOnPaper = () => state.view.game === "tictactoe";
export const isEnginesTurn = () =>
  state.mode === "play" && isAtEnd() && !state.view.ending && state.opponent?.side === state.view.side;
/** The review, if it is of the record on the board. */
export const currentReview = () => (state.review?.record === state.view.record ? state.review : null);

const listeners = [];

/** @param {() => void} listener Called after each update, once there is a view. */
export const onUpdate = (listener) => listeners.push(listener);

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  if (!state.view) return;
  if ("view" in changes || "review" in changes) save();
  for (const listener of listeners) listener();
}

const KEY = "moara";
const VERSION = 1;
// Each tab keeps its own game, and a new tab starts from the one that was touched last.
const STORAGES = ["sessionStorage", "localStorage"];

function save() {
  const { view: { record, ply }, mode, opponent, home, review } = state;
  const text = JSON.stringify({ version: VERSION, record, ply, mode, opponent, home, review });
  for (const storage of STORAGES) {
    try {
      window[storage].setItem(KEY, text);
    } catch {
      // Storage may be full or forbidden, and the game can go on without it.
    }
  }
}

/** @returns {?(Place & Pick<typeof state, "mode" | "opponent" | "home" | "review">)} */
export function load() {
  try {
    const saved = JSON.parse(STORAGES.map((storage) => window[storage].getItem(KEY)).find(Boolean));
    return saved.version === VERSION ? saved : null;
  } catch {
    return null;
  }
}
