// Whose turn it is.

import { state } from "../core/store.js";
import { other } from "../core/tree.js";

/** The board shows the end of the score sheet, in Play. */
export function isLive() {
  const { mode, draft, path, sheet } = state.entry;
  return mode === "play" && !draft && path === sheet.moves;
}

export const isOver = () => state.view.summary.result !== "*";

export const isEnginesTurn = () => isLive() && !isOver() && state.entry.opponent?.side === state.view.side;

export const isPlayersTurn = () => isLive() && !isOver() && !isEnginesTurn();

/** The side that the player has, if just one. */
export function ownSide() {
  const { opponent, puzzle } = state.entry;
  if (puzzle) return puzzle.side;
  return opponent ? other(opponent.side) : null;
}
