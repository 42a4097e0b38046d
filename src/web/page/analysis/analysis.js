// Live analysis: the engine's best lines, and the moves' exact values.

import { enqueue, goTo, tryMoves } from "../core/actions.js";
import { search } from "../core/api.js";
import { $, all, control, html, onClick, redraw, setText } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { t } from "../language/language.js";
import { notify } from "../core/notice.js";
import { forWhite, mayBeSpoiled, outcomeOf, scoreText, valueMark, valueText } from "../core/score.js";
import { onUpdate, state, update } from "../core/store.js";
import { begins, isMain, lineTo } from "../core/tree.js";

/** @import { Score } from "../core/api.js" */

/**
 * @typedef {object} Analysis Scores are for the side to move, and the best come first.
 * @property {{score: Score, moves: string[]}[]} lines
 * @property {{move: string, score: ?Score}[]} values
 * @property {number} depth
 * @property {boolean} finished
 */

function wanted() {
  const { entry: { id, path, mode, draft }, view } = state;
  return mode === "analyse" && !draft && !document.hidden && view.legal.length > 0 && [id, path];
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const { record, path } = state.entry;
  /** @type {Analysis} */
  const analysis = { lines: [], values: [], depth: 0, finished: false };
  let frame = 0;
  const draw = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => signal.aborted || update({ analysis }));
  };
  signal.addEventListener("abort", () => (state.analysis = null));
  for await (const { warning, ...news } of search("analyse", { record, path }, signal)) {
    if (warning) notify(warning);
    Object.assign(analysis, news);
    draw();
  }
  analysis.finished = true;
  draw();
}

keepRunning(wanted, analyse);
document.addEventListener("visibilitychange", () => update());

/** The best exact value of the moves that begin so, unless one of unknown value might be better. @param {string[]} starts */
export function bestOf(starts) {
  const scores = state.analysis?.values.filter(({ move }) => starts.some((start) => begins(move, start))).map(({ score }) => score) ?? [];
  const best = scores.find(Boolean);
  return best && (outcomeOf(best) === "win" || scores.every(Boolean)) ? best : null;
}

/** White's score in the position on the board. @returns {Score | undefined} */
export function currentScore() {
  const { view: { ending, legal, nodes, node, side }, analysis, entry } = state;
  if (ending && legal.length === 0) return ending.winner === null ? { kind: "draw" } : forWhite({ kind: "won" }, ending.winner);
  if (entry.mode === "review") return nodes[node].finding?.score ?? (node ? undefined : (nodes[1]?.finding?.betterScore ?? nodes[1]?.finding?.score));
  return analysis?.lines[0] && forWhite(analysis.lines[0].score, side);
}

/** Tries moves that were offered for the position now on the board. @param {string[]} moves */
function follow(moves) {
  const { id, path } = state.entry;
  enqueue(() => state.entry.id === id && tryMoves(path, moves.join(" ")));
}

/** The moves stay while their text changes, so that one can be clicked during the search. @param {Analysis["lines"]} lines */
function drawLines(lines) {
  redraw($("best-lines"), lines.length, () => lines.map(() => html("li", {}, html("b"), html("span"))));
  all($("best-lines"), "li").forEach(({ children: [label, row] }, rank) => {
    const { score, moves } = lines[rank];
    setText(label, scoreText(forWhite(score, state.view.side)));
    while (row.children.length > moves.length) row.lastChild?.remove();
    moves.forEach((move, index) => {
      const onclick = () => follow(state.analysis?.lines[rank].moves.slice(0, index + 1) ?? []);
      setText(row.children[index] ?? row.appendChild(html("button", { tabindex: index ? -1 : 0, onclick })), move);
    });
  });
}

/** @param {string} move @param {Score} score */
const valueButton = (move, score) =>
  html("button", { class: outcomeOf(score), title: valueText(score), "aria-label": `${move}, ${valueText(score)}`, onclick: () => follow([move]) },
    `${move} `, html("b", {}, valueMark(score)));

onClick("back-to-game", () => goTo((view) => lineTo(view, view.node).findLast((node) => isMain(view, node)) ?? 0));

onUpdate(() => {
  const { view, analysis } = state;
  const { lines = [], values = [], depth = 0, finished = false } = analysis ?? {};
  const score = currentScore();
  setText($("score"), score ? scoreText(score) : "…");
  setText($("depth"), depth ? t(finished ? "depth" : "searching", { depth }) : "");
  drawLines(lines);
  const known = values.flatMap(({ move, score }) => (score ? [{ move, score }] : []));
  $("exact").hidden = known.length === 0;
  if (redraw($("values"), known, () => known.map(({ move, score }) => valueButton(move, score)))) $("values").scrollTop = 0;
  $("spoilable").hidden = ![...known, ...lines].some(({ score }) => mayBeSpoiled(score));
  control("back-to-game").disabled = isMain(view, view.node);
  control("play-from-here").disabled = view.legal.length === 0;
});
