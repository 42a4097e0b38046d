// Where things are on a board, which is 720 units across.

import { svg } from "../core/dom.js";

/** @import { Board } from "../core/requests.js" */
/** @typedef {{x: number, y: number}} Spot */

export const SIDE = 720;
export const FILES = "abcdefg";
/** By the number of files: the space around the points, and a stone's radius. @type {Record<number, number[]>} */
const MEASURES = { 3: [140, 64], 5: [92, 44], 7: [72, 34] };

/** @param {Board} board */
export const radius = ({ size }) => MEASURES[size][1];

/** @param {Board} board @param {number} index A file from the left, or a rank from the top. */
export function offset({ size }, index) {
  const [margin] = MEASURES[size];
  return margin + (index * (SIDE - 2 * margin)) / (size - 1);
}

/** @param {Board} board @param {string} point @returns {Spot} */
export const place = (board, point) => ({
  x: offset(board, FILES.indexOf(point[0])),
  y: offset(board, board.size - Number(point[1])),
});

/** @param {Spot} spot */
export const at = ({ x, y }) => `translate(${x} ${y})`;

/** @param {Spot} a @param {Spot} b @param {string} [kind] */
export const line = (a, b, kind) => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });

/** The lines that join the points, or on paper those that part the squares. @param {Board} board */
export function grid(board) {
  if (!board.paper) return board.links.map(([a, b]) => line(place(board, a), place(board, b)));
  const near = 50;
  const far = SIDE - near;
  return [offset(board, 0.5), offset(board, 1.5)].flatMap((between) => [
    line({ x: between, y: near }, { x: between, y: far }),
    line({ x: near, y: between }, { x: far, y: between }),
  ]);
}

/** A stone's shapes, with a radius of 1. @param {Board} board @param {number} side */
export function stoneShapes({ paper }, side) {
  if (paper)
    return [
      side ? svg("circle", { class: "pen", r: 0.8 }) : svg("path", { class: "pen", d: "M-.7-.7.7.7M.7-.7-.7.7" }),
    ];
  return [
    svg("circle", { class: "shadow", r: 1.03, cx: 0.05, cy: 0.11 }),
    svg("circle", { class: "body", r: 1 }),
    svg("circle", { class: "groove", r: 0.62 }),
  ];
}

/** Puts a stone's picture anywhere. @param {ElementCSSInlineStyle} stone @param {Spot} spot */
export function carry(stone, { x, y }) {
  stone.style.translate = `${x}px ${y}px`;
}
