// Words the engine's scores. Only a win that no draw rule can spoil gets a "#" or a length beside its letter.

import { t } from "../language/language.js";

/** @import { Score, Side, Trap } from "./requests.js" */

/** @type {Record<Score["kind"], {outcome: "estimate" | "win" | "draw" | "loss", opposite: Score["kind"], sign?: string}>} */
const KINDS = {
  estimate: { outcome: "estimate", opposite: "estimate" },
  win: { outcome: "win", opposite: "loss" },
  won: { outcome: "win", opposite: "lost" },
  table_win: { outcome: "win", opposite: "table_loss", sign: "*" },
  cursed_win: { outcome: "draw", opposite: "blessed_loss", sign: "+" },
  draw: { outcome: "draw", opposite: "draw" },
  blessed_loss: { outcome: "draw", opposite: "cursed_win", sign: "−" },
  table_loss: { outcome: "loss", opposite: "table_win", sign: "*" },
  lost: { outcome: "loss", opposite: "won" },
  loss: { outcome: "loss", opposite: "win" },
};

/** The verdicts on bad moves. @type {Partial<Record<import("./requests.js").Verdict, string>>} */
export const FAULT_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** An estimate's centipawns, or a result's plies where they are known. @param {Score} score */
const amount = (score) => ("value" in score && score.value) || 0;

/** @param {Score} score */
const moves = (score) => Math.ceil(amount(score) / 2);

/** @param {Score} score */
const sign = ({ kind }) => KINDS[kind].sign ?? "";

/** @param {Score} score */
export const outcomeOf = ({ kind }) => KINDS[kind].outcome;

/** @param {Score} score The `mover`'s. @param {Side} mover @returns {Score} */
export function forWhite(score, mover) {
  if (mover === 0) return score;
  if (score.kind === "estimate") return { kind: "estimate", value: -score.value };
  return /** @type {Score} */ ({ ...score, kind: KINDS[score.kind].opposite });
}

/** White's score, as in `+0.35`, `#-3` or `1-0`. @param {Score} score */
export function scoreText(score) {
  const outcome = outcomeOf(score);
  if (outcome === "draw") return t("draw") + sign(score);
  if (outcome === "estimate") return `${amount(score) > 0 ? "+" : ""}${(amount(score) / 100).toFixed(2)}`;
  if (moves(score) && !sign(score)) return `#${outcome === "loss" ? "-" : ""}${moves(score)}`;
  return (outcome === "win" ? "1-0" : "0-1") + sign(score);
}

/** A move's exact value to its mover, as in `W13`. @param {Score} score */
export function valueMark(score) {
  const outcome = outcomeOf(score);
  return outcome === "estimate" ? scoreText(score) : t(`letter.${outcome}`) + (sign(score) || moves(score) || "");
}

/** @param {Trap} trap */
export const trapShare = ({ losing, replies }) => `${Math.round((100 * losing) / replies)}%`;

/** A move's exact value in words. @param {Score} score @param {Trap} [trap] */
export function valueText(score, trap) {
  const outcome = outcomeOf(score);
  if (outcome === "estimate") return scoreText(score);
  if (outcome === "draw") {
    const result = t(
      score.kind === "cursed_win" || score.kind === "blessed_loss" ? `value.${score.kind}` : "value.draw",
    );
    return trap ? t("withTrap", { result, ...trap }) : result;
  }
  const result = t(`value.${outcome}`);
  const text = moves(score) ? t("valueIn", { result, n: moves(score) }) : result;
  return sign(score) ? t("byTheTables", { result: text }) : text;
}

/** Explains the signs that these scores carry. @param {Score[]} scores */
export function legend(scores) {
  const signs = new Set(scores.map(sign));
  return [signs.has("*") && t("spoilable"), (signs.has("+") || signs.has("−")) && t("limitLegend")]
    .filter(Boolean)
    .join(" ");
}
