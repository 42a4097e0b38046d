// Words the engine's scores. Only a win that no draw rule can spoil gets a "#" or a length beside its letter.

import { t } from "../language/language.js";

/** @import { Score, Side } from "./api.js" */

/** @type {Record<Score["kind"], Score["kind"]>} */
const OPPOSITE = {
  estimate: "estimate", draw: "draw", win: "loss", loss: "win", won: "lost", lost: "won", table_win: "table_loss", table_loss: "table_win",
};

/** @param {Score} score The `mover`'s. @param {Side} mover @returns {Score} */
export const forWhite = ({ kind, value }, mover) =>
  mover === 0 ? { kind, value } : { kind: OPPOSITE[kind], value: kind === "estimate" ? -Number(value) : value };

/** @param {Score} score */
export function outcomeOf({ kind }) {
  if (kind === "estimate" || kind === "draw") return kind;
  return ["win", "won", "table_win"].includes(kind) ? "win" : "loss";
}

/** @param {Score} score */
export const mayBeSpoiled = ({ kind }) => kind.startsWith("table_");

/** @param {Score} score */
const moves = ({ value }) => Math.ceil((value ?? 0) / 2);

/** The share of the point, from 0 to 1. @param {Score} score */
export const share = (score) =>
  ({ win: 1, draw: 0.5, loss: 0, estimate: 1 / (1 + Math.exp(-Number(score.value) / 150)) })[outcomeOf(score)];

/** White's score, as in `+0.35`, `#-3` or `1-0`. @param {Score} score */
export function scoreText(score) {
  const outcome = outcomeOf(score);
  if (outcome === "draw") return t("draw");
  if (outcome === "estimate") return `${Number(score.value) > 0 ? "+" : ""}${(Number(score.value) / 100).toFixed(2)}`;
  const result = outcome === "win" ? "1-0" : "0-1";
  if (mayBeSpoiled(score)) return `${result}*`;
  return moves(score) ? `#${outcome === "loss" ? "-" : ""}${moves(score)}` : result;
}

/** A move's exact value to its mover, as in `W13`. @param {Score} score */
export function valueMark(score) {
  const outcome = outcomeOf(score);
  if (outcome === "estimate") return scoreText(score);
  return t(`letter.${outcome}`) + (mayBeSpoiled(score) ? "*" : moves(score) || "");
}

/** The same in words. @param {Score} score */
export function valueText(score) {
  const outcome = outcomeOf(score);
  if (outcome === "estimate") return scoreText(score);
  const result = t(`value.${outcome}`);
  const text = moves(score) ? t("valueIn", { result, n: moves(score) }) : result;
  return mayBeSpoiled(score) ? t("byTheTables", { result: text }) : text;
}
