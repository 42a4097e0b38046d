// Reviewing the game: a verdict on each move, and the one that lost.

import { enter, step, tryInstead } from "./actions.js";
import { stream } from "./api.js";
import { $, html, redraw } from "./dom.js";
import { drawGraph } from "./graph.js";
import { keepRunning } from "./job.js";
import { scoreText } from "./score.js";
import { currentGame, currentReview, onUpdate, state, update } from "./store.js";

/**
 * @typedef {object} Finding A line of `moara review --json`.
 * @property {number} ply
 * @property {"white" | "black"} side
 * @property {string} move
 * @property {string} best
 * @property {import("./score.js").Score} eval
 * @property {import("./score.js").Score} best_eval
 * @property {string} verdict
 * @property {boolean} proven
 * @property {?("proven" | "estimated")} losing_move
 *
 * @typedef {{record: string, moves: Finding[], annotated: string}} Review
 */

/** The verdicts on bad moves. */
export const FAULTS = {
  inaccuracy: { mark: "?!", plural: "Inaccuracies" },
  mistake: { mark: "?", plural: "Mistakes" },
  blunder: { mark: "??", plural: "Blunders" },
};

/** The last review that was asked for. It goes on while other moves are tried, but not if the game changes. */
let request = null;
const wanted = () => (state.reviewed !== null && request.record === (state.home ?? state.view).record ? request : null);

async function review(request, signal) {
  signal.addEventListener("abort", () => (state.reviewed = null));
  for await (const { reviewed, review } of stream("review", request, { search: state.view.game, signal })) {
    if (review) return update({ review: { record: request.record, ...review }, reviewed: null });
    update({ reviewed });
  }
  throw new Error("The review was cut short.");
}

keepRunning(wanted, review, { reviewed: null });

function start() {
  request = { record: state.view.record, movetime: Number($("review-time").value) };
  update({ reviewed: 0 });
}

$("start-review").addEventListener("click", start);
$("stop-review").addEventListener("click", () => update({ reviewed: null }));
$("review-now").addEventListener("click", () => enter("review").then(() => currentReview() || start()));

const link = (text, onclick) => html("button", { class: "link", onclick }, text);
const numbered = (finding) => `${state.view.turns[finding.ply - 1].number} ${finding.move}`;

function blame(moves) {
  const losing = moves.find((finding) => finding.losing_move);
  if (!losing) return ["No move was found to have lost the game."];
  return ["The losing move: ", link(numbered(losing), () => step(() => losing.ply)), ` (${losing.losing_move})`];
}

function verdict(finding) {
  if (!finding) return ["Step through the moves, or choose a place on the graph."];
  const { verdict, proven, move, best, ply } = finding;
  const better = ["Better was ", link(best, () => tryInstead(ply - 1, best)), ` (${scoreText(finding.best_eval)})`];
  return [
    html("b", { class: verdict }, `${numbered(finding)}: ${verdict}`),
    ` (${proven ? "proven" : "estimated"}, ${scoreText(finding.eval)})`,
    html("br"),
    ...(best === move ? [] : better),
  ];
}

function tally(moves) {
  const faults = Object.keys(FAULTS);
  const count = (side, fault) => moves.filter((finding) => finding.side === side && finding.verdict === fault).length;
  const row = (side, index) => html("tr", {},
    html("th", { scope: "row" }, currentGame().sides[index]), ...faults.map((fault) => html("td", {}, `${count(side, fault)}`)));
  const headings = faults.map((fault) => html("th", { class: fault, scope: "col" }, FAULTS[fault].plural));
  return [html("tr", {}, html("td"), ...headings), ...["white", "black"].map(row)];
}

onUpdate(() => {
  const { view, reviewed } = state;
  const moves = currentReview()?.moves;
  $("review-start").hidden = reviewed !== null;
  $("start-review").disabled = view.turns.length === 0;
  $("start-review").textContent = moves ? "Review again" : "Start review";
  $("start-review").classList.toggle("primary", !moves);
  $("review-running").hidden = reviewed === null;
  Object.assign($("review-progress"), { max: view.turns.length || 1, value: reviewed ?? 0 });
  $("findings").hidden = !moves;
  if (!moves || state.mode !== "review") return;
  drawGraph(moves, view.ply, (finding) => finding.verdict in FAULTS);
  redraw($("blame"), moves, () => blame(moves));
  redraw($("verdict"), moves[view.ply - 1], () => verdict(moves[view.ply - 1]));
  redraw($("tally"), moves, () => tally(moves));
});
