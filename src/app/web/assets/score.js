// Evaluations, for the eye.

/**
 * From White's side: an estimate in hundredths of a stone, or a proven result and perhaps its length.
 * @typedef {{cp: number} | {result: "1-0" | "0-1" | "1/2-1/2", plies: ?number}} Score
 *
 * A move's exact value to the side that plays it.
 * @typedef {{outcome: "win" | "draw" | "loss", plies: ?number}} Value
 */

/** From the engine's score. A win that a draw rule may spoil has no length. @returns {Value} */
export const toValue = ({ kind, value }) =>
  ({ outcome: /win|won/.test(kind) ? "win" : kind === "draw" ? kind : "loss", plies: /^(win|loss)$/.test(kind) ? value : null });

/** @param {0 | 1} side To move. @returns {Score} */
export function toScore(score, side) {
  if (score.kind === "estimate") return { cp: side === 0 ? score.value : -score.value };
  const { outcome, plies } = toValue(score);
  return { result: outcome === "draw" ? "1/2-1/2" : (outcome === "win") === (side === 0) ? "1-0" : "0-1", plies };
}

/** White's share of the point, from 0 to 1. @param {Score} score */
export const whiteShare = (score) =>
  "cp" in score ? 1 / (1 + Math.exp(-score.cp / 150)) : ({ "1-0": 1, "0-1": 0 }[score.result] ?? 0.5);

const inMoves = (plies) => Math.ceil(plies / 2);

/** @param {Score} score */
export function scoreText(score) {
  if ("cp" in score) return `${score.cp > 0 ? "+" : ""}${(score.cp / 100).toFixed(2)}`;
  if (score.result === "1/2-1/2") return "Draw";
  if (!score.plies) return score.result;
  return `#${score.result === "0-1" ? "-" : ""}${inMoves(score.plies)}`;
}

/** As in `W13`. @param {Value} value */
export const valueMark = ({ outcome, plies }) => outcome[0].toUpperCase() + (plies ? inMoves(plies) : "");

/** As in `win in 13`. @param {Value} value */
export const valueText = ({ outcome, plies }) => (plies ? `${outcome} in ${inMoves(plies)}` : outcome);

/** The best of some moves' values, unless a move of unknown value might be better. @param {(Value | undefined)[]} values */
export function bestValue(values) {
  const rank = ({ outcome, plies }) => ({ win: 1, draw: 0, loss: -1 }[outcome] / (plies ?? 1e6));
  const [best] = values.filter(Boolean).sort((a, b) => rank(b) - rank(a));
  return best?.outcome === "win" || values.every(Boolean) ? best : undefined;
}
