// The graph of the evaluation through a game.

import { goTo } from "../core/actions.js";
import { $, svg } from "../core/dom.js";
import { share } from "../core/score.js";
import { state } from "../core/store.js";
import { isMain, lineTo } from "../core/tree.js";

/** @import { Score, Verdict } from "../core/api.js" */

const graph = $("graph");
const [WIDTH, HEIGHT] = [360, 90];
/** Keeps the dots of won positions inside the picture. */
const INSET = 6;

/** @param {{score: Score, verdict: Verdict}[]} points After each move. @param {(verdict: Verdict) => boolean} isMarked */
export function drawGraph(points, isMarked) {
  const { view } = state;
  const x = (/** @type {number} */ plies) => (plies * WIDTH) / (view.summary.plies || 1);
  const y = (/** @type {Score} */ score) => HEIGHT - INSET - share(score) * (HEIGHT - 2 * INSET);
  const start = view.nodes[1]?.finding?.betterScore ?? points[0]?.score ?? { kind: "draw" };
  const outline = [start, ...points.map(({ score }) => score)].map((score, plies) => `${x(plies)},${y(score)}`);
  const cursor = x(lineTo(view, view.node).findLast((node) => isMain(view, node)) ?? 0);
  graph.replaceChildren(
    svg("rect", { width: x(points.length), height: HEIGHT }),
    svg("polygon", { points: `0,${HEIGHT} ${outline.join(" ")} ${x(points.length)},${HEIGHT}` }),
    svg("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "cursor", x1: cursor, x2: cursor, y2: HEIGHT }),
    ...points.flatMap(({ score, verdict }, index) => (isMarked(verdict) ? svg("circle", { class: verdict, cx: x(index + 1), cy: y(score), r: 4 }) : [])),
  );
}

graph.addEventListener("pointerdown", (event) => {
  const box = graph.getBoundingClientRect();
  const part = Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  goTo(({ summary }) => Math.round(part * summary.plies));
});
