// Live analysis: the engine's best lines, and the moves' exact values.

import { begins } from "../board/notation.js";
import { enqueue, goTo, tryMoves } from "../core/actions.js";
import { stream } from "../core/api.js";
import { $, all, control, html, onClick, redraw, setText } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { sideName } from "../core/names.js";
import { notify } from "../core/notice.js";
import { forWhite, legend, outcomeOf, scoreText, trapShare, valueMark, valueText } from "../core/score.js";
import { onUpdate, state, update } from "../core/store.js";
import { isPlayed, lastPlayed } from "../core/tree.js";
import { t } from "../language/language.js";

/** @import { Score, Trap } from "../core/requests.js" */
/** @import { Analysis } from "../core/store.js" */

/** @typedef {{move: string, score: Score, trap?: Trap}} Value A move's exact one. */

function wanted() {
  const {
    entry: { id, path, mode, draft },
    view,
  } = state;
  return mode === "analyse" && !draft && !document.hidden && view.legal.length > 0 && [id, path];
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const { record, path } = state.entry;
  /** @type {Analysis} */
  const analysis = { lines: [], values: [], traps: {}, depth: 0, finished: false };
  let frame = 0;
  const draw = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => signal.aborted || update({ analysis }));
  };
  signal.addEventListener("abort", () => (state.analysis = null));
  for await (const news of stream("analyse", { record, path }, signal)) {
    if ("warning" in news) notify(news.warning);
    else Object.assign(analysis, news);
    draw();
  }
  analysis.finished = true;
  draw();
}

keepRunning(wanted, analyse);
document.addEventListener("visibilitychange", () => update());

/** The best first, and of equal draws the most dangerous. @returns {Value[]} */
function knownValues() {
  const { values = [], traps = {} } = state.analysis ?? {};
  const known = values.flatMap(({ move, score }) => (score ? [{ move, score, trap: traps[move] }] : []));
  const danger = (/** @type {Value} */ { trap }) => (trap ? trap.losing / trap.replies : 0);
  const rank = (/** @type {Value} */ { score }) => known.findIndex((value) => value.score.kind === score.kind);
  return known.toSorted((a, b) => rank(a) - rank(b) || danger(b) - danger(a));
}

/** The best of the moves that begin so, unless one of unknown value might be better. @param {string[]} starts */
export function bestOf(starts) {
  const fits = (/** @type {{move: string}} */ { move }) => starts.some((start) => begins(move, start));
  const best = knownValues().find(fits);
  const areKnown = state.analysis?.values.filter(fits).every(({ score }) => score);
  return best && (outcomeOf(best.score) === "win" || areKnown) ? best : null;
}

/** White's score and chances in the position on the board. @returns {?{score: Score, chances: number}} */
export function evaluation() {
  const {
    view: { ending, legal, nodes, node, side },
    analysis,
    entry,
  } = state;
  if (ending && legal.length === 0) {
    const { winner } = ending;
    return winner === null
      ? { score: { kind: "draw" }, chances: 0.5 }
      : { score: forWhite({ kind: "won" }, winner), chances: 1 - winner };
  }
  if (entry.mode === "review") {
    const first = node === 0 && nodes[1]?.finding;
    return first ? { score: first.betterScore ?? first.score, chances: first.bestChances } : nodes[node].finding;
  }
  const best = analysis?.lines[0];
  return best ? { score: forWhite(best.score, side), chances: side ? 1 - best.chances : best.chances } : null;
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

/** @param {Value} value */
function valueButton({ move, score, trap }) {
  const title = valueText(score, trap);
  return html(
    "button",
    { class: outcomeOf(score), title, "aria-label": `${move}, ${title}`, onclick: () => follow([move]) },
    `${move} `,
    html("b", {}, valueMark(score)),
    trap?.losing ? html("small", {}, ` ${trapShare(trap)}`) : "",
  );
}

onClick("back-to-game", () => goTo(lastPlayed));

onUpdate(() => {
  const { view, analysis } = state;
  const { lines = [], depth = 0, finished = false } = analysis ?? {};
  const value = evaluation();
  setText($("score"), value ? scoreText(value.score) : "…");
  setText($("chances"), value ? t("chances", { side: sideName(0), percent: Math.round(100 * value.chances) }) : "");
  setText($("depth"), depth ? t(finished ? "depth" : "searching", { depth }) : "");
  drawLines(lines);
  const known = knownValues();
  $("exact").hidden = known.length === 0;
  redraw($("values"), known, () => known.map(valueButton));
  $("trap-legend").hidden = !known.some(({ trap }) => trap?.losing);
  setText($("legend"), legend([...known, ...lines].map(({ score }) => score)));
  control("back-to-game").disabled = isPlayed(view, view.node);
  control("play-from-here").disabled = view.legal.length === 0;
});
