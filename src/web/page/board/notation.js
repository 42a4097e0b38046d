// Reads the text of moves and positions.

/** @import { Board, Side } from "../core/requests.js" */

/** The points of a move, or of a part of one. @param {string} move */
export function pointsOf(move) {
  const [step, ...taken] = move.split("x");
  const [to, from] = step.split("-").reverse();
  return { from: from ?? null, to: to || null, taken };
}

/** Whether a move has all the parts of `start`, its captures in any order. @param {string} move @param {string} start */
export function begins(move, start) {
  const whole = pointsOf(move);
  const part = pointsOf(start);
  return whole.from === part.from && whole.to === part.to && part.taken.every((point) => whole.taken.includes(point));
}

/** The stones and the marks of a position string, each with its owner. @param {Board} board @param {string} position */
export function occupants({ points, symbols }, position) {
  /** @type {{stones: Record<string, Side>, marks: Record<string, Side>}} */
  const found = { stones: {}, marks: {} };
  [...position.split(" ")[0].replaceAll("/", "")].forEach((cell, index) => {
    const owner = symbols.indexOf(cell.toUpperCase());
    if (owner >= 0) found[symbols.includes(cell) ? "stones" : "marks"][points[index]] = owner ? 1 : 0;
  });
  return found;
}
