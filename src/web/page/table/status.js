// The line beside the board that says what has happened, and what may be done now.

import { occupants, pointsOf } from "../board/notation.js";
import { $, html, redraw } from "../core/dom.js";
import { sideName } from "../core/names.js";
import { onUpdate, state } from "../core/store.js";
import { isPlayed, other } from "../core/tree.js";
import { t } from "../language/language.js";
import { hintStatus } from "../play/hint.js";
import { isEnginesTurn, isLive, ownSide } from "../play/turn.js";
import { reasonText } from "../review/reasons.js";
import { retryStatus } from "../review/retry.js";
import { verdictStatus } from "../review/review.js";
import { drillStatus, searchStatus } from "../training/drills.js";
import { puzzleStatus } from "../training/puzzles.js";
import { options } from "./gesture.js";

/** @import { Status } from "../core/store.js" */

/** What the side to move may do. */
function task() {
  const {
    view: { legal, board },
    held,
  } = state;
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
  if (winner === null) return { title: t("draw"), detail: [t(`reason.${reason}`)], tone: "over drawn" };
  // Nobody has won a line that was only tried.
  const own = isPlayed(state.view, state.view.node) ? ownSide() : null;
  const lost = own === other(winner);
  return {
    title: own === null ? t("wins", { side: sideName(winner) }) : t(lost ? "youLose" : "youWin"),
    detail: [t(`reason.${reason}`, { loser: sideName(other(winner)) })],
    tone: lost ? "over lost" : "over won",
  };
}

/** In Play, away from the end of the sheet. @returns {?Status} */
function aside() {
  const {
    view,
    entry: { mode, opponent },
  } = state;
  if (mode !== "play" || isLive()) return null;
  const title = t(isPlayed(view, view.node) ? "earlier" : "triedLine");
  return { title, detail: [t(opponent?.side === view.side || view.ending ? "notTheGame" : "wouldBranch")] };
}

/** @returns {Status} */
function turn() {
  const {
    view,
    trouble,
    entry: { opponent },
  } = state;
  if (isEnginesTurn()) return { title: t(trouble ? "couldNotMove" : "thinking") };
  return { title: isLive() && opponent ? t("yourTurn") : t("toMove", { side: sideName(view.side) }), detail: [task()] };
}

/** @returns {Status} */
function status() {
  const { draft, puzzle, retry } = state.entry;
  if (draft) return { title: t("setUp"), detail: [t("task.paint")] };
  return (
    searchStatus() ??
    removal() ??
    (puzzle && puzzleStatus(puzzle)) ??
    (retry && retryStatus(retry)) ??
    verdictStatus() ??
    aside() ??
    ending() ??
    hintStatus() ??
    drillStatus() ??
    turn()
  );
}

/** What the rules have done by themselves. */
const effects = () =>
  state.view.effects.map((effect) =>
    t(`effect.${effect.kind}`, { ...effect, side: "side" in effect && sideName(effect.side) }),
  );

/** @param {string} text */
const fact = (text) => html("span", { class: "facts" }, text);

onUpdate(() => {
  const { title, detail = [], reason, tone = "" } = status();
  const {
    view: { nodes, node },
    entry: { draft, retry },
  } = state;
  const { move, comment } = nodes[node];
  // The reason comes first, or it would seem to be about a better move that the detail names.
  const why = reason ? reasonText(reason) : "";
  const facts = draft ? "" : effects().join(" ");
  const said = draft || retry ? "" : comment;
  const words = detail.map((part) => (typeof part === "string" ? part : part.textContent));
  redraw($("status"), [move, title, words, why, facts, said], () => [
    html("span", { class: "unseen" }, node ? `${move}. ` : ""),
    html("strong", {}, title),
    " ",
    html("span", { class: "detail" }, fact(why), " ", ...detail, " ", fact(facts)),
    said && html("q", { dir: "auto" }, said),
  ]);
  $("status").className = tone;
});
