// The graph of White's chances through a game.

import { goTo } from "../core/actions.js";
import { $, svg } from "../core/dom.js";
import { FAULT_MARKS } from "../core/score.js";
import { state } from "../core/store.js";
import { lastPlayed } from "../core/tree.js";

/** @import { Verdict } from "../core/requests.js" */

const graph = $("graph");
const WIDTH = 360;
const HEIGHT = 90;
/** Keeps the dots of won positions inside the picture. */
const INSET = 6;

/** @param {{chances: number, verdict: Verdict}[]} points After each move. */
export function drawGraph(points) {
  const { view } = state;
  const x = (/** @type {number} */ plies) => (plies * WIDTH) / (view.summary.plies || 1);
  const y = (/** @type {number} */ chances) => HEIGHT - INSET - chances * (HEIGHT - 2 * INSET);
  const start = view.nodes[1]?.finding?.bestChances ?? points[0]?.chances ?? 0.5;
  const outline = [start, ...points.map(({ chances }) => chances)].map((chances, plies) => `${x(plies)},${y(chances)}`);
  const cursor = x(lastPlayed(view));
  graph.replaceChildren(
    svg("rect", { width: x(points.length), height: HEIGHT }),
    svg("polygon", { points: `0,${HEIGHT} ${outline.join(" ")} ${x(points.length)},${HEIGHT}` }),
    svg("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "cursor", x1: cursor, x2: cursor, y2: HEIGHT }),
    ...points.flatMap(({ chances, verdict }, index) =>
      verdict in FAULT_MARKS ? svg("circle", { class: verdict, cx: x(index + 1), cy: y(chances), r: 4 }) : [],
    ),
  );
}

graph.addEventListener("pointerdown", (event) => {
  const box = graph.getBoundingClientRect();
  const part = Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  goTo(({ summary }) => Math.round(part * summary.plies));
});
