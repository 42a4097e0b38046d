// The board's pictures, each as a list of SVG elements.

import { svg } from "../core/dom.js";
import { FILES, SIDE, at, grid, line, offset, place, radius } from "./geometry.js";
import { pointsOf } from "./notation.js";

/** @import { Board } from "../core/requests.js" */

/** @param {Board} board @param {string} point @param {number} r @param {string} [kind] */
const disc = (board, point, r, kind) => svg("circle", { transform: at(place(board, point)), r, class: kind });

/** The paints and arrowheads that board.css refers to. */
export function definitions() {
  const stops = (/** @type {number[]} */ ...offsets) => offsets.map((offset) => svg("stop", { offset }));
  const stone = (/** @type {string} */ id) =>
    svg("radialGradient", { id, cx: 0.36, cy: 0.3, r: 0.8 }, ...stops(0, 0.6, 1));
  const size = { viewBox: "0 0 4 4", refX: 1, refY: 2, markerWidth: 2.6, markerHeight: 2.6, orient: "auto" };
  const head = (/** @type {string} */ id) => svg("marker", { id, ...size }, svg("path", { d: "M0 0 4 2 0 4z" }));
  const wood = svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, ...stops(0, 1));
  return svg("defs", {}, wood, stone("ivory"), stone("ebony"), head("arrowhead"), head("wrong-arrowhead"));
}

/** @param {Board} board */
export function lines(board) {
  const coordinates = [...Array(board.size).keys()].flatMap((index) => [
    svg("text", { x: offset(board, index), y: SIDE - 18 }, FILES[index]),
    svg("text", { x: 17, y: offset(board, index) }, `${board.size - index}`),
  ]);
  const dots = board.paper ? [] : board.points.map((point) => disc(board, point, 9));
  return [...grid(board), ...dots, ...coordinates];
}

/** @param {Board} board */
export function points(board) {
  const r = radius(board);
  return board.points.map((point, index) =>
    svg(
      "g",
      { "data-point": point, role: "button", tabindex: index === 0 ? 0 : -1, transform: at(place(board, point)) },
      svg("circle", { class: "reach", r: (offset(board, 1) - offset(board, 0)) / 2 }),
      svg("circle", { class: "ring", r: r + 4 }),
      svg("circle", { class: "dot", r: 10 }),
      svg("circle", { class: "focus", r: r + 12 }),
    ),
  );
}

/** @param {Board} board @param {string} move */
export function lastMove(board, move) {
  const { from, to, taken } = pointsOf(move);
  const r = radius(board);
  return [
    ...(to ? [disc(board, to, r + 10, "last")] : []),
    ...(from ? [disc(board, from, r * 0.6, "left")] : []),
    ...taken.map((point) => disc(board, point, r * 0.8, "taken")),
  ];
}

/** @param {Board} board @param {string[]} points */
export const mill = (board, [first, , last]) => line(place(board, first), place(board, last), "mill");

/** @param {Board} board @param {string} point */
export const blocked = (board, point) =>
  svg(
    "g",
    { class: "blocked", "data-mark": point, transform: `${at(place(board, point))} scale(${radius(board)})` },
    svg("circle", { r: 0.72 }),
    svg("path", { d: "M-.3-.3.3.3M.3-.3-.3.3" }),
  );

/** A move drawn over the board. @param {Board} board @param {{move: string, wrong?: boolean}} arrow */
export function arrow(board, { move, wrong }) {
  const { from, to, taken } = pointsOf(move);
  const kind = wrong ? "advice wrong" : "advice";
  const r = radius(board);
  const victims = taken.map((point) => disc(board, point, r + 6, `${kind} victim`));
  if (!to) return victims;
  if (!from) return [disc(board, to, r + 2, kind), ...victims];
  const start = place(board, from);
  const end = place(board, to);
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const along = (/** @type {number} */ part) => ({
    x: start.x + (end.x - start.x) * part,
    y: start.y + (end.y - start.y) * part,
  });
  return [line(along(r / length), along(1 - 26 / length), kind), ...victims];
}

/** @param {Board} board @param {string} point @param {{text: string, tone: string}} badge */
export function badge(board, point, { text, tone }) {
  const width = 22 + 15 * text.length;
  return svg(
    "g",
    { class: `badge ${tone}`, "data-value": point, transform: at(place(board, point)) },
    svg("rect", { x: -width / 2, y: -18, width, height: 36, rx: 18 }),
    svg("text", {}, text),
  );
}
