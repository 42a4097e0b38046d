// Narrows the server's list of legal moves, a point at a time, to the one that the player means.

import { play } from "./actions.js";
import { isAtEnd, isEnginesTurn, state, update } from "./store.js";

/** @typedef {{role: "movable" | "target" | "capturable", moves: import("./api.js").Move[]}} Option */

function playable() {
  const { view, mode, busy, draft } = state;
  const watching = mode === "play" && (!isAtEnd() || view.ending || isEnginesTurn());
  return busy || draft || watching ? [] : view.legal;
}

/** The points that may be chosen next, each with the moves that it keeps open. @returns {Map<string, Option>} */
export function options() {
  const { from = null, to } = state.gesture;
  const found = new Map();
  const add = (point, role, move) => found.set(point, { role, moves: [...(found.get(point)?.moves ?? []), move] });
  for (const move of playable()) {
    if (to) {
      if (move.from === from && move.to === to) add(move.capture, "capturable", move);
    } else if (move.from === from) {
      add(move.to, "target", move);
    } else if (move.from) {
      add(move.from, "movable", move);
    }
  }
  return found;
}

export const cancel = () => update({ gesture: {} });

/** @param {string} point */
export async function choose(point) {
  const option = options().get(point);
  if (!option) {
    // A stray tap does not undo a mill that waits for its capture.
    if (!state.gesture.to || point === state.gesture.to) cancel();
  } else if (option.role === "movable") {
    update({ gesture: { from: point } });
  } else if (option.role === "target" && option.moves[0].capture) {
    update({ gesture: { ...state.gesture, to: point } });
  } else {
    await play(option.moves[0].text);
  }
}

/** The stones to draw: the position's, with a move that waits for its capture already made. */
export function shownStones() {
  const { view, draft, gesture: { from, to } } = state;
  const stones = { ...(draft ?? view).stones };
  if (to) {
    delete stones[from];
    stones[to] = view.side;
  }
  return stones;
}
