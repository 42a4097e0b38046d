// The graph of the evaluation through a game.

import { step } from "./actions.js";
import { $, svg } from "./dom.js";
import { whiteShare } from "./score.js";
import { state } from "./store.js";

const graph = $("graph");
const { width, height } = graph.viewBox.baseVal;
/** Keeps the dots of won positions inside the picture. */
const INSET = 6;

/**
 * @param {import("./review.js").Finding[]} moves @param {number} ply The place of the cursor.
 * @param {(finding: import("./review.js").Finding) => boolean} isMarked
 */
export function drawGraph(moves, ply, isMarked) {
  const x = (plies) => (plies * width) / moves.length;
  const y = (score) => height - INSET - whiteShare(score) * (height - 2 * INSET);
  const scores = [moves[0].best_eval, ...moves.map((finding) => finding.eval)];
  const outline = scores.map((score, plies) => `${x(plies)},${y(score)}`);
  const dot = (finding) => svg("circle", { class: finding.verdict, cx: x(finding.ply), cy: y(finding.eval), r: 4 });
  graph.replaceChildren(
    svg("polygon", { points: `0,${height} ${outline.join(" ")} ${width},${height}` }),
    svg("line", { class: "level", x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { class: "cursor", x1: x(ply), x2: x(ply), y2: height }),
    ...moves.filter(isMarked).map(dot),
  );
}

graph.addEventListener("pointerdown", (event) => {
  const box = graph.getBoundingClientRect();
  step(() => Math.round(((event.clientX - box.left) / box.width) * state.view.turns.length));
});
