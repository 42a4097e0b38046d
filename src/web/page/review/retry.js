// Retrying a side's mistakes after a review. Each try stays in the game as a variation.

import { enqueue, show } from "../core/actions.js";
import { search } from "../core/api.js";
import { $, control, html, onClick, redraw, setText } from "../core/dom.js";
import { lookUp } from "../core/job.js";
import { sideName } from "../core/names.js";
import { FAULT_MARKS, forWhite, scoreText } from "../core/score.js";
import { hereKey, onUpdate, state } from "../core/store.js";
import { numbered, other, pathTo } from "../core/tree.js";
import { t } from "../language/language.js";
import { ownSide } from "../play/turn.js";
import { explain } from "./reasons.js";

/** @import { Retry } from "../core/library.js" */
/** @import { Side } from "../core/requests.js" */

/** The milliseconds for judging a try. */
const MOVETIME = 400;

/** @param {Side} side */
const mistakes = (side) =>
  state.view.nodes.flatMap(({ mover, finding }, node) =>
    node <= state.view.summary.plies && mover === side && finding?.better && finding.verdict in FAULT_MARKS ? node : [],
  );

/** @param {Retry} retry */
export const mayRetry = ({ node }) => state.view.node === node - 1;

/** Asks about a mistake, or with none ends the exercise. @param {Side} side @param {number | undefined} node */
const pose = (side, node) =>
  show({ ...state.entry, ...(node ? { path: pathTo(state.view, node - 1), retry: { side, node } } : { retry: null }) });

/** Judges the try that is on the board. @param {AbortSignal} signal */
async function judge(signal) {
  const {
    view,
    entry: { record, path, retry },
  } = state;
  if (!retry) return null;
  const better = view.nodes[retry.node].finding?.better ?? undefined;
  const { played, verdict } = await search("judge", { record, path, movetime: MOVETIME }, signal);
  // The review's own word stands for the two moves that it has judged.
  const right = played.move === better || (view.node !== retry.node && !(verdict in FAULT_MARKS));
  const found = await explain({ record, path, better: right ? undefined : better }, signal);
  // To name the better move would give it away.
  const reason = found && "better" in found ? null : found;
  let reply = reason && "reply" in reason ? reason.reply : null;
  if (!right && !reply && !view.ending)
    reply = (await search("advise", { record, path, movetime: MOVETIME }, signal)).move;
  return { right, score: forWhite(played.score, retry.side), reason, reply };
}

const judged = lookUp(() => state.entry.retry && !mayRetry(state.entry.retry) && hereKey(), judge);

/** The move to improve on while it is asked about, or the reply that refutes a try. */
export function retryArrow() {
  const {
    view,
    entry: { retry },
  } = state;
  const move = retry && mayRetry(retry) ? view.nodes[retry.node].move : judged()?.reply;
  return move ? { move, wrong: true } : null;
}

/** @param {Retry} retry @returns {import("../core/store.js").Status} */
export function retryStatus(retry) {
  const { view } = state;
  const { node, side, shown } = retry;
  if (mayRetry(retry))
    return {
      title: t("wasPlayed", { move: numbered(view, node) }),
      detail: [t("findBetter", { side: sideName(side) })],
    };
  const { move } = view.nodes[view.node];
  const answer = judged();
  if (shown) return { title: `${t("better")} ${move}`, reason: answer?.reason };
  if (!answer) return { title: t("judging") };
  const { right, score, reason, reply } = answer;
  const refutation =
    reply && !(reason && "reply" in reason) ? t("refutedBy", { side: sideName(other(side)), moves: reply }) : "";
  const detail = [`${scoreText(score)}. `, refutation];
  return {
    title: t(right ? "goodMove" : "notBetter", { move }),
    detail,
    reason,
    tone: right ? "over won" : "over lost",
  };
}

/** @param {string} id @param {(retry: Retry) => unknown} work */
const onRetry = (id, work) => onClick(id, () => enqueue(() => state.entry.retry && work(state.entry.retry)));

onRetry("retry-again", ({ side, node }) => pose(side, node));
onRetry("retry-next", ({ side, node }) =>
  pose(
    side,
    mistakes(side).find((later) => later > node),
  ),
);
onRetry("retry-stop", ({ side }) => pose(side, undefined));
onRetry("retry-show", (retry) => {
  const { view, entry } = state;
  const better = view.nodes[retry.node].finding?.better ?? "";
  return show({ ...entry, path: pathTo(view, retry.node - 1), retry: { ...retry, shown: true } }, { try: better });
});

function offers() {
  const own = ownSide();
  return /** @type {Side[]} */ (own === null ? [0, 1] : [own])
    .filter((side) => mistakes(side).length > 0)
    .map((side) =>
      html(
        "button",
        { class: "primary", "data-retry": side, onclick: () => enqueue(() => pose(side, mistakes(side)[0])) },
        own === null ? t("retrySide", { side: sideName(side) }) : t("retryYours"),
      ),
    );
}

onUpdate(() => {
  const {
    view,
    entry: { retry },
  } = state;
  redraw($("retry-offers"), [view.record, ownSide()], offers);
  $("retry").hidden = !retry;
  if (!retry) return;
  const all = mistakes(retry.side);
  setText($("retry-count"), t("mistakeOf", { number: all.indexOf(retry.node) + 1, count: all.length }));
  setText($("retry-next"), t(all.at(-1) === retry.node ? "finish" : "next"));
  $("retry-next").classList.toggle("primary", Boolean(judged()?.right));
  $("retry-again").classList.toggle("primary", judged()?.right === false);
  control("retry-again").disabled = mayRetry(retry);
  control("retry-show").disabled = Boolean(retry.shown);
});
