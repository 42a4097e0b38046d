// Live analysis: shows the engine's lines, the exact values and the bar.

import { enter, play } from "./actions.js";
import { stream } from "./api.js";
import { $, complain, html, redraw, setText } from "./dom.js";
import { keepRunning } from "./job.js";
import { scoreText, toScore, toValue, valueMark, valueText, whiteShare } from "./score.js";
import { currentReview, onUpdate, state, update } from "./store.js";

/**
 * @typedef {object} Analysis
 * @property {{score: import("./score.js").Score, moves: string[]}[]} lines The best first.
 * @property {Record<string, import("./score.js").Value>} values By move, the best first.
 * @property {number} depth
 * @property {boolean} finished
 */

/** Adds a reply to the analysis. */
function read({ values, search, warning }, analysis, side) {
  if (warning) complain(new Error(warning));
  for (const [move, score] of values ?? []) analysis.values[move] = toValue(score);
  if (!search) return;
  analysis.depth = search.depth;
  analysis.lines = search.lines.map(([score, moves]) => ({ score: toScore(score, side), moves }));
}

function wanted() {
  const { view, mode, draft } = state;
  const active = mode === "analyse" && !draft && !document.hidden && view.legal.length > 0;
  return active ? { record: view.record, ply: view.ply } : null;
}

async function analyse(request, signal) {
  const { side } = state.view;
  const analysis = { lines: [], values: {}, depth: 0, finished: false };
  let frame;
  signal.addEventListener("abort", () => {
    cancelAnimationFrame(frame);
    state.analysis = null;
  });
  for await (const line of stream("analyse", request, { search: state.view.game, signal })) {
    read(line, analysis, side);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => update({ analysis }));
  }
  update({ analysis: Object.assign(analysis, { finished: true }) });
}

keepRunning(wanted, analyse);
document.addEventListener("visibilitychange", () => update({}));

function currentScore() {
  const { view, analysis, mode } = state;
  if (view.legal.length === 0 && view.ending) return { result: view.ending.result, plies: null };
  if (mode === "review") return currentReview()?.moves[view.ply - 1]?.eval ?? currentReview()?.moves[0].best_eval;
  return analysis?.lines[0]?.score;
}

/** The rows stay while their text changes, so that one can be clicked during the search. */
function drawLines({ lines }) {
  const row = (_, rank) => html("li", {},
    html("button", { onclick: () => play(state.analysis.lines[rank].moves[0]) }, html("b"), html("span")));
  redraw($("best-lines"), lines.length, () => lines.map(row));
  $("best-lines").querySelectorAll("button").forEach((button, rank) => {
    const { score, moves } = lines[rank];
    setText(button.firstChild, scoreText(score));
    setText(button.lastChild, moves.join(" "));
  });
}

const valueButton = ([move, value]) =>
  html("button", { class: value.outcome, "aria-label": `${move}, ${valueText(value)}`, onclick: () => play(move) },
    `${move} `, html("b", {}, valueMark(value)));

$("leave-trial").addEventListener("click", () => enter("analyse"));

onUpdate(() => {
  const { mode, draft, home } = state;
  const analysis = state.analysis ?? { lines: [], values: {} };
  const score = currentScore();
  const bar = $("bar");
  bar.hidden = Boolean(draft) || !(mode === "analyse" || (mode === "review" && currentReview()));
  if (score) {
    const percent = Math.round(100 * whiteShare(score));
    bar.firstElementChild.style.height = `${percent}%`;
    bar.setAttribute("aria-valuenow", percent);
    bar.setAttribute("aria-valuetext", scoreText(score));
  }
  setText($("score"), score ? scoreText(score) : "…");
  setText($("depth"), analysis.depth ? `depth ${analysis.depth}${analysis.finished ? "" : ", searching"}` : "");
  drawLines(analysis);
  const values = Object.entries(analysis.values);
  $("exact").hidden = values.length === 0;
  redraw($("values"), values, () => values.map(valueButton));
  $("leave-trial").hidden = !home;
});
