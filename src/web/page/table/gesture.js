// Narrows the legal steps and removals, a point at a time, to the one that the player means.

import { paint } from "../analysis/setup.js";
import { pointsOf } from "../board/notation.js";
import { enqueue, show, tryMoves } from "../core/actions.js";
import { state, update } from "../core/store.js";
import { playMove } from "../play/sheet.js";
import { mayRetry } from "../review/retry.js";
import { attempt } from "../training/puzzles.js";

/** @typedef {{role: "movable" | "target" | "capturable", tokens: string[]}} Option */

function mayMove() {
  const {
    view,
    entry: { mode, draft, opponent, path, puzzle, retry },
  } = state;
  if (draft) return false;
  if (puzzle) return !puzzle.over && path === puzzle.at;
  if (retry) return mayRetry(retry);
  return mode !== "play" || (!view.ending && opponent?.side !== view.side);
}

/** The points that may be chosen next, each with the tokens that it keeps open. */
export function options() {
  /** @type {Map<string, Option>} */
  const found = new Map();
  for (const token of mayMove() ? state.view.legal : []) {
    const { from, to, taken } = pointsOf(token);
    /** @type {[?string, Option["role"]]} */
    const [point, role] = !to ? [taken[0], "capturable"] : from === state.held ? [to, "target"] : [from, "movable"];
    if (point) found.set(point, { role, tokens: [...(found.get(point)?.tokens ?? []), token] });
  }
  return found;
}

/** Drops a half-entered move. */
async function drop() {
  if (state.view.pending) await show(state.entry);
  else update({ held: null });
}

export const cancel = () => enqueue(drop);

/** It waits its turn, so that points typed quickly all count. @param {string} point */
const choose = (point) =>
  enqueue(async () => {
    const {
      entry,
      view: { pending },
    } = state;
    const option = options().get(point);
    if (!option) {
      // A stray tap does not undo a mill that waits for its capture.
      if (!pending || point === pointsOf(pending).to) await drop();
    } else if (option.role === "movable") {
      update({ held: point });
    } else {
      const move = pending + option.tokens[0];
      await (entry.puzzle
        ? attempt(entry.puzzle, move)
        : entry.mode === "play"
          ? playMove(move)
          : tryMoves(entry.path, move));
      update({ held: null });
    }
  });

/** @param {string} point */
export const activate = (point) => (state.entry.draft ? paint(point) : choose(point));
