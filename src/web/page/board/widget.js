// A Morris board. It knows no rules and nothing of its host: it shows a scene, and tells which points are chosen.

import { all, redraw, svg } from "../core/dom.js";
import * as draw from "./drawing.js";
import { SIDE, carry, place, radius, stoneShapes } from "./geometry.js";
import { listen } from "./input.js";

/** @import { Board, Side } from "../core/requests.js" */

/**
 * @typedef {"movable" | "selected" | "target" | "capturable" | "editable"} Role The first two can be dragged to a target.
 * @typedef {{label: string, role?: Role, badge?: ?{text: string, tone: string}}} PointLook The label is for screen readers.
 * @typedef {{move: string, wrong?: boolean}} Arrow
 *
 * @typedef {object} Scene
 * @property {Board} board
 * @property {Record<string, Side>} stones
 * @property {string[]} blocked
 * @property {string[][]} mills
 * @property {string} lastMove
 * @property {Arrow[]} arrows
 * @property {(point: string) => PointLook} look
 */

/** One that leaves a point as another of its side arrives slides there. @param {SVGElement} layer @param {Scene} scene */
function drawStones(layer, { board, stones }) {
  redraw(layer, [board.size, board.paper], () => []);
  const gone = all(layer, ".stone").filter(({ dataset }) => stones[dataset.stone ?? ""] !== Number(dataset.side));
  for (const element of gone) element.remove();
  for (const [point, side] of Object.entries(stones)) {
    const standing = all(layer, `[data-stone="${point}"]`).at(0);
    if (standing?.classList.contains("held")) continue;
    const element =
      standing ??
      layer.appendChild(
        svg("g", { class: `stone side${side}`, "data-stone": point, "data-side": side }, ...stoneShapes(board, side)),
      );
    element.style.scale = `${radius(board)}`;
    carry(element, place(board, point));
    if (standing || matchMedia("(prefers-reduced-motion)").matches) continue;
    const sources = gone.filter(({ dataset }) => Number(dataset.side) === side);
    const start =
      sources.length === 1 ? { translate: sources[0].style.translate } : { opacity: 0, scale: radius(board) * 1.3 };
    element.animate([{ ...start, offset: 0 }], { duration: 200, easing: "ease-out" });
  }
}

/**
 * Makes an empty `<svg>` a board, and gives the function that shows a scene on it.
 * @param {Element} element @param {import("./input.js").Handlers} handlers
 */
export function createBoard(element, handlers) {
  const layer = (/** @type {string} */ name) => svg("g", { class: name, "aria-hidden": name !== "points" && "true" });
  const [lines, traces, stones, points, notes] = ["lines", "traces", "stones", "points", "notes"].map(layer);
  element.classList.add("board");
  element.setAttribute("viewBox", `0 0 ${SIDE} ${SIDE}`);
  element.append(
    draw.definitions(),
    svg("rect", { class: "wood", width: SIDE, height: SIDE, rx: 18 }),
    lines,
    traces,
    stones,
    points,
    notes,
  );

  /** @type {Scene} No point can be pressed before there is one. */
  let shown;
  listen(
    /** @type {SVGSVGElement} */ (element),
    handlers,
    () => shown.board,
    () => drawStones(stones, shown),
  );

  return (/** @type {Scene} */ scene) => {
    const { board } = (shown = scene);
    redraw(lines, board, () => draw.lines(board));
    redraw(points, [board.size, board.points], () => draw.points(board));
    drawStones(stones, scene);
    traces.replaceChildren(
      ...draw.lastMove(board, scene.lastMove),
      ...scene.mills.map((mill) => draw.mill(board, mill)),
      ...scene.blocked.map((point) => draw.blocked(board, point)),
    );
    notes.replaceChildren(...scene.arrows.flatMap((arrow) => draw.arrow(board, arrow)));
    board.points.forEach((point, index) => {
      const { label, role = "", badge } = scene.look(point);
      points.children[index].setAttribute("class", `point ${role}`);
      points.children[index].setAttribute("aria-label", label);
      if (badge) notes.append(draw.badge(board, point, badge));
    });
  };
}
