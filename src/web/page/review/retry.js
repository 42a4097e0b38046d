// Retrying a side's mistakes after a review. Each try stays in the game as a variation.

import { amend, commit, edited, enqueue, show } from "../core/actions.js";
import { last, search } from "../core/api.js";
import { $, control, html, onClick, redraw, setText } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { t } from "../language/language.js";
import { sideName } from "../core/names.js";
import { FAULT_MARKS } from "./review.js";
import { forWhite, scoreText } from "../core/score.js";
import { onUpdate, state } from "../core/store.js";
import { ownSide } from "../table/seats.js";
import { numbered, pathTo } from "../core/tree.js";

/** @import { Assessment, Side } from "../core/api.js" */

/**
 * @typedef {object} Retry
 * @property {Side} side
 * @property {number} node The mistake, in the main line.
 * @property {{right: boolean, shown?: boolean, score?: string, reply?: string}} [answer] To the try that is on the board.
 */

/** The milliseconds for judging a try. */
const MOVETIME = 400;

/** @param {Side} side */
const mistakes = (side) =>
  state.view.nodes.flatMap(({ mover, finding }, node) =>
    (node <= state.view.summary.plies && mover === side && finding?.better && finding.verdict in FAULT_MARKS ? node : []));

/** @param {Retry} retry */
export const mayRetry = ({ node }) => state.view.node === node - 1;

/** The move to improve on, while it is asked about. @param {Retry} retry */
export const mistakeOf = (retry) => (mayRetry(retry) ? state.view.nodes[retry.node].move : null);

/** Asks about a mistake, or with none ends the exercise. @param {Side} side @param {number | undefined} node */
const pose = (side, node) =>
  show({ ...state.entry, ...(node ? { path: pathTo(state.view, node - 1), retry: { side, node } } : { retry: null }) });

/** @param {AbortSignal} signal */
async function judge(signal) {
  const { view, entry: { record, path, retry } } = state;
  if (!retry) return;
  /** @type {Assessment} */
  const { played, verdict } = await last(search("judge", { record, path, movetime: MOVETIME }, signal));
  // The review's own word stands for the two moves that it has judged.
  const right = played.move === view.nodes[retry.node].finding?.better || (view.node !== retry.node && !(verdict in FAULT_MARKS));
  const answer = { right, score: scoreText(forWhite(played.score, retry.side)), reply: played.sequel.split(" ")[0] };
  await enqueue(() => signal.aborted || amend({ retry: { ...retry, answer } }));
}

keepRunning(() => state.entry.retry && !state.entry.retry.answer && !mayRetry(state.entry.retry) && [state.entry.id, state.entry.path], judge);

/** @param {Retry} retry @returns {import("../table/status.js").Status} */
export function retryStatus(retry) {
  const { view } = state;
  const { answer, node, side } = retry;
  const { move } = view.nodes[view.node];
  if (mayRetry(retry)) return { title: t("wasPlayed", { move: numbered(view, node) }), detail: [t("findBetter", { side: sideName(side) })] };
  if (!answer) return { title: t("judging") };
  if (answer.shown) return { title: `${t("better")} ${move}` };
  if (answer.right) return { title: t("goodMove", { move }), detail: [answer.score ?? ""], tone: "over won" };
  return { title: t("notBetter", { move }), detail: [`${answer.score}. `, answer.reply ? t("answeredBy", { moves: answer.reply }) : ""], tone: "over lost" };
}

/** @param {string} id @param {(retry: Retry) => unknown} work */
const onRetry = (id, work) => onClick(id, () => enqueue(() => state.entry.retry && work(state.entry.retry)));

onRetry("retry-again", ({ side, node }) => pose(side, node));
onRetry("retry-next", ({ side, node }) => pose(side, mistakes(side).find((later) => later > node)));
onRetry("retry-stop", ({ side }) => pose(side, undefined));
onRetry("retry-show", async (retry) => {
  const { view, entry } = state;
  const solved = await edited({ ...entry, path: pathTo(view, retry.node - 1) }, { try: view.nodes[retry.node].finding?.better });
  await commit({ ...entry, retry: { ...retry, answer: { right: true, shown: true } } }, solved);
});

function offers() {
  const own = ownSide();
  return /** @type {Side[]} */ (own === null ? [0, 1] : [own]).filter((side) => mistakes(side).length > 0).map((side) =>
    html("button", { class: "primary", "data-retry": side, onclick: () => enqueue(() => pose(side, mistakes(side)[0])) },
      own === null ? t("retrySide", { side: sideName(side) }) : t("retryYours")));
}

onUpdate(() => {
  const { view, entry: { retry } } = state;
  redraw($("retry-offers"), [view.record, ownSide()], offers);
  $("retry").hidden = !retry;
  if (!retry) return;
  const all = mistakes(retry.side);
  setText($("retry-count"), t("mistakeOf", { number: all.indexOf(retry.node) + 1, count: all.length }));
  setText($("retry-next"), t(all.at(-1) === retry.node ? "finish" : "next"));
  $("retry-next").classList.toggle("primary", Boolean(retry.answer?.right));
  $("retry-again").classList.toggle("primary", retry.answer?.right === false);
  control("retry-again").disabled = mayRetry(retry);
  control("retry-show").disabled = Boolean(retry.answer?.shown);
});
