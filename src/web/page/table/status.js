// The line beside the board that says what has happened, and what may be done now.

import { $, html, redraw } from "../core/dom.js";
import { drillStatus, searchStatus } from "../training/drills.js";
import { options } from "./gesture.js";
import { named, t } from "../language/language.js";
import { sideName } from "../core/names.js";
import { isEnginesTurn } from "../play/play.js";
import { puzzleStatus } from "../training/puzzles.js";
import { retryStatus } from "../review/retry.js";
import { verdictStatus } from "../review/review.js";
import { onUpdate, state } from "../core/store.js";
import { ownSide } from "./seats.js";
import { occupants, other, pointsOf } from "../core/tree.js";

/**
 * @typedef {object} Status
 * @property {string} title
 * @property {import("../core/dom.js").Child[]} [detail]
 * @property {string} [tone] A class of style.
 */

/** What the side to move may do. */
function task() {
  const { view: { legal, board }, held } = state;
  const steps = legal.map(pointsOf);
  const joined = new Set(board.links.flatMap(([a, b]) => [a + b, b + a]));
  const flies = steps.some(({ from, to }) => from && !joined.has(from + to));
  if (held) return t(flies ? "task.land" : "task.arrive");
  if (board.paper) return t("task.mark");
  if (steps.every(({ from }) => !from)) return t("task.place");
  if (steps.some(({ from }) => !from)) return t(flies ? "task.placeOrFly" : "task.placeOrSlide");
  return t(flies ? "task.fly" : "task.slide");
}

/** @returns {?Status} */
function removal() {
  const { board, position, pending, owed, side, mills } = state.view;
  const [victim] = [...options()].filter(([, { role }]) => role === "capturable");
  if (!victim) return null;
  const isOwn = occupants(board, position).stones[victim[0]] === side;
  const isMill = mills.some((mill) => mill.includes(pointsOf(pending).to ?? ""));
  return {
    title: isMill ? t("mill") : t("toMove", { side: sideName(side) }),
    detail: [t(isOwn ? "task.giveUp" : "task.take", { n: owed })],
    tone: "urgent",
  };
}

/** @returns {?Status} */
function ending() {
  const { ending: end } = state.view;
  if (!end) return null;
  const { winner, reason } = end;
  if (winner === null) return { title: t("draw"), detail: [named("reason", reason)], tone: "over drawn" };
  const lost = ownSide() === other(winner);
  return {
    title: ownSide() === null ? t("wins", { side: sideName(winner) }) : t(lost ? "youLose" : "youWin"),
    detail: [named("reason", reason, { loser: sideName(other(winner)) })],
    tone: lost ? "over lost" : "over won",
  };
}

/** @returns {Status} */
function turn() {
  const { view, trouble, entry: { mode, opponent } } = state;
  const title = t("toMove", { side: sideName(view.side) });
  if (isEnginesTurn()) return { title: t(trouble ? "couldNotMove" : "thinking") };
  if (mode !== "play" || !opponent) return { title, detail: [task()] };
  return opponent.side === view.side ? { title: t("earlier"), detail: [t("stepOn")] } : { title: t("yourTurn"), detail: [task()] };
}

/** @returns {Status} */
function status() {
  const { draft, puzzle, retry } = state.entry;
  if (draft) return { title: t("setUp"), detail: [t("task.paint")] };
  return searchStatus() ?? removal() ?? (puzzle && puzzleStatus(puzzle)) ?? (retry && retryStatus(retry)) ?? verdictStatus() ?? ending() ?? drillStatus() ?? turn();
}

onUpdate(() => {
  const { title, detail = [], tone = "" } = status();
  const { nodes, node } = state.view;
  const words = detail.map((part) => (typeof part === "string" ? part : part.textContent));
  redraw($("status"), [nodes[node].move, title, words], () => [
    html("span", { class: "unseen" }, node ? `${nodes[node].move}. ` : ""),
    html("strong", {}, title),
    " ",
    html("span", { class: "detail" }, ...detail),
  ]);
  $("status").className = tone;
});
