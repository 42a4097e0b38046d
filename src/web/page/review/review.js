// Reviewing the score sheet: a verdict on each move, and the one that lost. The findings live in the record.

import { amend, enqueue, enter, show, tryMoves, visit } from "../core/actions.js";
import { stream } from "../core/api.js";
import { $, control, html, link, onClick, redraw, setText } from "../core/dom.js";
import { keepRunning, lookUp } from "../core/job.js";
import { sideName } from "../core/names.js";
import { FAULT_MARKS, legend, scoreText } from "../core/score.js";
import { hereKey, onUpdate, state } from "../core/store.js";
import { numbered, pathTo } from "../core/tree.js";
import { t } from "../language/language.js";
import { drawGraph } from "./graph.js";
import { explain } from "./reasons.js";

/** @import { Verdict } from "../core/requests.js" */

const played = () => state.view.nodes.slice(1, state.view.summary.plies + 1);

/** What a running review has found of the sheet as it now is. */
function foundSoFar() {
  const found = state.entry.reviewing?.found ?? [];
  const moves = played();
  const stale = found.findIndex((assessed, index) => assessed.played.move !== moves[index]?.move);
  return stale < 0 ? found : found.slice(0, stale);
}

/** It goes on from where it was, after a reload or a visit to another game. @param {AbortSignal} signal */
async function review(signal) {
  const { record, summary, reviewing } = state.entry;
  const movetime = reviewing?.movetime ?? 0;
  let found = foundSoFar();
  for await (const assessment of found.length < summary.plies
    ? stream("review", { record, movetime, from: found.length }, signal)
    : []) {
    found = [...found, assessment];
    await enqueue(() => signal.aborted || amend({ reviewing: { movetime, found } }));
  }
  if (found.length < summary.plies) throw new Error(t("noAnswer"));
  await enqueue(async () => {
    if (signal.aborted) return;
    const {
      entry,
      view: { pending },
    } = state;
    await show({ ...entry, reviewing: null }, { review: found });
    if (pending) await show(state.entry, { try: pending });
  });
}

keepRunning(
  () => state.entry.reviewing && state.view.summary.plies > 0 && [state.entry.id, state.entry.sheet.moves],
  review,
);

const start = () => amend({ reviewing: { movetime: Number(control("review-time").value), found: [] } });
const isWhole = () => played().every(({ finding }) => finding);

onClick("start-review", () => enqueue(start));
onClick("stop-review", () => enqueue(() => amend({ reviewing: null })));
onClick("review-now", () =>
  enqueue(async () => {
    await enter(state.entry, "review");
    if (!isWhole() && !state.entry.reviewing) start();
  }),
);

/** @param {boolean} proven */
const basis = (proven) => t(proven ? "proven" : "estimated");

/** Tries another move than the one on the board. @param {string} move */
function tryInstead(move) {
  const {
    view,
    entry: { id },
  } = state;
  enqueue(() => state.entry.id === id && tryMoves(pathTo(view, view.nodes[view.node].parent), move));
}

/** A bad move is compared with the better one. Of the others only the best have something to show. */
function toExplain() {
  const {
    view,
    entry: { mode, retry },
  } = state;
  const { finding } = view.nodes[view.node];
  if (mode !== "review" || retry || !finding) return null;
  if (finding.verdict in FAULT_MARKS && finding.better) return { better: finding.better };
  return finding.verdict === "best" ? {} : null;
}

const reason = lookUp(
  () => toExplain() && [hereKey(), toExplain()],
  (signal) => {
    const { record, path } = state.entry;
    return explain({ record, path, ...toExplain() }, signal);
  },
);

/** @returns {?import("../core/store.js").Status} */
export function verdictStatus() {
  const { view, entry, held } = state;
  const { finding } = view.nodes[view.node];
  if (entry.mode !== "review" || !finding || held) return null;
  const { verdict, proven, score, better, betterScore } = finding;
  return {
    title: `${numbered(view, view.node)}: ${t(`verdict.${verdict}`)}`,
    detail: [
      `${scoreText(score)}, ${basis(proven)}. `,
      ...(better
        ? [
            `${t("better")} `,
            link(better, () => tryInstead(better)),
            betterScore ? ` (${scoreText(betterScore)}).` : ".",
          ]
        : []),
    ],
    reason: reason(),
    tone: verdict,
  };
}

function blame() {
  if (!isWhole()) return [t("partlyReviewed")];
  const node = 1 + played().findIndex(({ finding }) => typeof finding?.losing === "boolean");
  if (!node) return [t("noLosingMove")];
  return [
    `${t("losingMove")} `,
    link(numbered(state.view, node), () => visit(node)),
    ` (${basis(Boolean(state.view.nodes[node].finding?.losing))})`,
  ];
}

function tally() {
  const faults = /** @type {("inaccuracy" | "mistake" | "blunder")[]} */ (Object.keys(FAULT_MARKS));
  const count = (/** @type {number} */ side, /** @type {Verdict} */ fault) =>
    played().filter(({ mover, finding }) => mover === side && finding?.verdict === fault).length;
  const rows = [0, 1].map((side) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, sideName(side)),
      ...faults.map((fault) => html("td", {}, `${count(side, fault)}`)),
    ),
  );
  return [
    html(
      "tr",
      {},
      html("td"),
      ...faults.map((fault) => html("th", { class: fault, scope: "col" }, t(`faults.${fault}`))),
    ),
    ...rows,
  ];
}

/** White's chances and the verdict after each move, as far as they are known. */
function curve() {
  const moves = played();
  if (state.entry.reviewing) return foundSoFar();
  const unknown = moves.findIndex(({ finding }) => !finding);
  return moves.slice(0, unknown < 0 ? undefined : unknown).flatMap(({ finding }) => finding ?? []);
}

onUpdate(() => {
  const {
    view,
    entry: { reviewing, mode, retry },
  } = state;
  if (mode !== "review") return;
  const points = curve();
  const { plies } = view.summary;
  const isDone = !reviewing && points.length > 0;
  $("review-main").hidden = Boolean(retry);
  $("review-start").hidden = Boolean(reviewing);
  $("review-running").hidden = !reviewing;
  $("review-hint").hidden = isDone || Boolean(reviewing);
  control("start-review").disabled = plies === 0;
  setText($("start-review"), t(isDone ? "reviewAgain" : "startReview"));
  $("start-review").classList.toggle("primary", !isDone || !isWhole());
  Object.assign($("review-progress"), { max: plies || 1, value: points.length });
  $("chart").hidden = !isDone && !reviewing;
  $("findings").hidden = !isDone;
  setText($("review-legend"), legend(played().flatMap(({ finding }) => finding?.score ?? [])));
  drawGraph(points);
  redraw($("blame"), view.record, blame);
  redraw($("tally"), view.record, tally);
});
