// Live analysis: reads the engine's protocol, and shows its lines, the exact values and the bar.

import { enter, play } from "./actions.js";
import { stream } from "./api.js";
import { $, complain, html, redraw, setText } from "./dom.js";
import { keepRunning } from "./job.js";
import { bestValue, fromProtocol, scoreText, valueMark, valueText, whiteShare } from "./score.js";
import { currentReview, onUpdate, state, update } from "./store.js";

/**
 * @typedef {object} Analysis
 * @property {{score: import("./score.js").Score, moves: string[]}[]} lines The best first.
 * @property {Record<string, import("./score.js").Value>} values By move, the best first.
 * @property {number} depth
 * @property {boolean} finished
 */

const INFO = /^info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) .* pv (.+)/;
const PROBE = /^(\S+) (win|draw|loss) (\d+|-)$/;

/** Adds a line of the protocol to the analysis. */
function read(line, analysis, side) {
  const [, depth, rank, kind, number, moves] = line.match(INFO) ?? [];
  const [, move, outcome, plies] = line.match(PROBE) ?? [];
  if (moves) {
    analysis.depth = Number(depth);
    analysis.lines[rank - 1] = { score: fromProtocol(kind, Number(number), side), moves: moves.split(" ") };
  } else if (move) {
    analysis.values[move] = { outcome, plies: Number(plies) || null };
  } else if (line.startsWith("bestmove")) {
    analysis.finished = true;
  } else if (line.startsWith("info string error")) {
    complain(new Error(line.slice("info string ".length)));
  }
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
  for await (const line of stream("analyse", request, signal)) {
    read(line, analysis, side);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => update({ analysis }));
  }
}

keepRunning(wanted, analyse);
document.addEventListener("visibilitychange", () => update({}));

/** A move's exact value where there is one, and otherwise what the search says. */
function exactOr(value, score) {
  if (!value) return score;
  if (value.outcome === "draw") return { result: "1/2-1/2", plies: null };
  const result = (value.outcome === "win") === (state.view.side === 0) ? "1-0" : "0-1";
  return { result, plies: value.plies ?? score?.plies ?? null };
}

function currentScore() {
  const { view, analysis, mode } = state;
  if (view.legal.length === 0 && view.ending) return { result: view.ending.result, plies: null };
  if (mode === "review") return currentReview()?.moves[view.ply - 1]?.eval ?? currentReview()?.moves[0].best_eval;
  return analysis && exactOr(bestValue(view.legal.map((move) => analysis.values[move.text])), analysis.lines[0]?.score);
}

/** The rows stay while their text changes, so that one can be clicked during the search. */
function drawLines({ lines, values }) {
  const row = (_, rank) => html("li", {},
    html("button", { onclick: () => play(state.analysis.lines[rank].moves[0]) }, html("b"), html("span")));
  redraw($("best-lines"), lines.length, () => lines.map(row));
  $("best-lines").querySelectorAll("button").forEach((button, rank) => {
    const { score, moves } = lines[rank];
    setText(button.firstChild, scoreText(exactOr(values[moves[0]], score)));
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
