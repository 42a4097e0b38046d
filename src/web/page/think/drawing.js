// Draws a search's tree with a small board for each position.

import { SIDE, at, grid, place, radius, stoneShapes } from "../board/geometry.js";
import { occupants } from "../board/notation.js";
import { $, svg } from "../core/dom.js";
import { scoreText } from "../core/score.js";
import { t } from "../language/language.js";

/** @import { Board, Visit } from "../core/requests.js" */

/** @typedef {{visit: number, leaving: boolean}} Step */

/** In pixels: a board's side, and the room for a position across and down. */
const BOARD = 64;
const COLUMN = 92;
const ROW = 142;
/** A tree of more positions opens only along the line that the search is in. */
const WHOLE_TREE = 60;
/** Within these the tree is scaled to the height that there is. */
const LEAST_SCALE = 0.75;
const MOST_SCALE = 1.3;

/** @param {Visit[]} visits @param {number} visit @returns {number} */
const depthOf = (visits, visit) => Math.max(0, ...visits[visit].children.map((child) => 1 + depthOf(visits, child)));

/** @param {Visit} visit */
export const valueOf = ({ value, bound }) =>
  value ? { exact: "", at_least: "≥ ", at_most: "≤ " }[bound] + scoreText(value) : "";

/** @param {Visit} visit */
export const windowOf = ({ alpha, beta }) => `[${alpha ? scoreText(alpha) : "−∞"}, ${beta ? scoreText(beta) : "∞"}]`;

/** @param {Board} board @param {string} position */
function smallBoard(board, position) {
  const stones = Object.entries(occupants(board, position).stones).map(([point, side]) =>
    svg(
      "g",
      { class: `stone side${side}`, transform: `${at(place(board, point))} scale(${radius(board) * 1.3})` },
      ...stoneShapes(board, side),
    ),
  );
  return svg(
    "g",
    { class: "small-board", transform: `translate(${-BOARD / 2} 0) scale(${BOARD / SIDE})` },
    svg("rect", { width: SIDE, height: SIDE, rx: 70 }),
    ...grid(board),
    ...stones,
  );
}

/**
 * @param {Visit[]} visits @param {Board} board @param {Step[]} steps Those made so far.
 * @param {boolean} prunes @param {(visit: number) => void} onChoose
 */
export function drawSearch(visits, board, steps, prunes, onChoose) {
  const current = steps[steps.length - 1].visit;
  const seen = new Set(steps.map(({ visit }) => visit));
  const left = new Set(steps.flatMap((step) => (step.leaving ? step.visit : [])));
  const line = new Set([0]);
  for (let visit = current; visit > 0; visit = visits[visit].parent) line.add(visit);
  const isWhole = visits.length <= WHOLE_TREE;
  /** @type {SVGElement[]} */
  const edges = [];
  /** @type {SVGElement[]} */
  const nodes = [];
  let columns = 0;
  let rows = 0;
  let currentSpot = { x: 0, y: 0 };

  const edge = (
    /** @type {number} */ from,
    /** @type {number} */ to,
    /** @type {number} */ y,
    /** @type {string} */ kind,
  ) => edges.push(svg("path", { class: kind, d: `M${from} ${y + BOARD + 34}v10H${to}v${ROW - BOARD - 60}` }));

  /** Gives the leaves a column each, and centres the rest above them. @param {number} index @param {number} row @returns {number} */
  function lay(index, row) {
    const visit = visits[index];
    const isOpen = isWhole || line.has(index);
    // A whole tree keeps room for what is to come, so that nothing moves from step to step.
    const children = isOpen ? visit.children.filter((child) => isWhole || seen.has(child)) : [];
    const xs = children.map((child) => lay(child, row + 1));
    const cutX = isOpen && visit.cutOff.length && (isWhole || left.has(index)) ? COLUMN * (columns++ + 0.5) : null;
    const x = xs.length ? (xs[0] + (cutX ?? xs[xs.length - 1])) / 2 : COLUMN * (columns++ + 0.5);
    const y = 22 + row * ROW;
    rows = Math.max(rows, row + 1);
    if (index === current) currentSpot = { x, y };
    if (!seen.has(index)) return x;
    children.forEach(
      (child, place) => seen.has(child) && edge(x, xs[place], y, line.has(child) ? "edge taken" : "edge"),
    );
    if (cutX && left.has(index)) {
      edge(x, cutX, y, "edge cut");
      nodes.push(
        svg(
          "g",
          { class: "cut-off", transform: at({ x: cutX, y: y + ROW }) },
          svg("title", {}, visit.cutOff.join(" ")),
          svg("rect", { x: -BOARD / 2, width: BOARD, height: BOARD, rx: 6 }),
          svg("text", { y: -7 }, t("cutOff")),
          svg(
            "text",
            { y: BOARD / 2 + 4 },
            visit.cutOff.length > 2 ? t("moveCount", { n: visit.cutOff.length }) : visit.cutOff.join(" "),
          ),
        ),
      );
    }
    const folded = isOpen
      ? ""
      : [visit.children.length && `+${visit.children.length}`, visit.cutOff.length && `✂${visit.cutOff.length}`]
          .filter(Boolean)
          .join(" ");
    nodes.push(
      svg(
        "g",
        {
          class: index === current ? "visit current" : "visit",
          transform: at({ x, y }),
          onclick: () => onChoose(index),
        },
        svg("text", { y: -7 }, visit.move ?? ""),
        smallBoard(board, visit.position),
        svg("text", { class: "worth", y: BOARD + 15 }, left.has(index) ? valueOf(visit) : "?"),
        svg("text", { class: "window", y: BOARD + 28 }, prunes ? windowOf(visit) : ""),
        svg("text", { class: "window", y: BOARD + (prunes ? 41 : 28) }, folded),
      ),
    );
    return x;
  }

  lay(0, 0);
  const pane = $("think-tree");
  const width = columns * COLUMN;
  const height = rows * ROW;
  const scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, pane.clientHeight / ((depthOf(visits, 0) + 1) * ROW + 4)));
  const size = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
  pane.replaceChildren(svg("svg", { ...size, "aria-hidden": "true" }, ...edges, ...nodes));
  pane.scrollTo(
    currentSpot.x * scale - pane.clientWidth / 2,
    (currentSpot.y + BOARD / 2) * scale - pane.clientHeight / 2,
  );
}
