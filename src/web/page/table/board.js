// Draws the board.

import { bestOf } from "../analysis/analysis.js";
import { $, all, redraw, svg } from "../core/dom.js";
import { FILES, SIDE, at, grid, line, offset, place, radius, stoneShapes } from "../board/geometry.js";
import { options } from "./gesture.js";
import { t } from "../language/language.js";
import { sideName } from "../core/names.js";
import { mistakeOf } from "../review/retry.js";
import { outcomeOf, valueMark, valueText } from "../core/score.js";
import { onUpdate, state } from "../core/store.js";
import { begins, occupants, pointsOf } from "../core/tree.js";

/** @import { Score, Side } from "../core/api.js" */

/** @param {string} point */
export const spotOf = (point) => place(state.view.board, point);

/** @param {string} point @param {number} r @param {string} [kind] */
const disc = (point, r, kind) => svg("circle", { transform: at(spotOf(point)), r, class: kind });

function lines() {
  const { board } = state.view;
  const coordinates = [...Array(board.size).keys()].flatMap((index) => [
    svg("text", { x: offset(board, index), y: SIDE - 18 }, FILES[index]),
    svg("text", { x: 17, y: offset(board, index) }, `${board.size - index}`),
  ]);
  return [...grid(board), ...(board.paper ? [] : board.points.map((point) => disc(point, 9))), ...coordinates];
}

function points() {
  const { board } = state.view;
  const r = radius(board);
  return board.points.map((point, index) =>
    svg("g", { "data-point": point, role: "button", tabindex: index === 0 ? 0 : -1, transform: at(spotOf(point)) },
      svg("circle", { class: "reach", r: (offset(board, 1) - offset(board, 0)) / 2 }),
      svg("circle", { class: "ring", r: r + 4 }),
      svg("circle", { class: "dot", r: 10 }),
      svg("circle", { class: "focus", r: r + 12 })));
}

/** Puts a stone's picture anywhere. @param {ElementCSSInlineStyle} stone @param {import("../board/geometry.js").Spot} spot */
export function carry(stone, { x, y }) {
  stone.style.translate = `${x}px ${y}px`;
}

/** One that leaves a point as another of its side arrives slides there. @param {Record<string, Side>} stones */
function drawStones(stones) {
  const [layer, { board }] = [$("stones"), state.view];
  redraw(layer, [board.size, board.paper], () => []);
  const gone = all(layer, ".stone").filter(({ dataset }) => stones[dataset.stone ?? ""] !== Number(dataset.side));
  for (const element of gone) element.remove();
  for (const [point, side] of Object.entries(stones)) {
    const standing = all(layer, `[data-stone="${point}"]`).at(0);
    if (standing?.classList.contains("held")) continue;
    const element = standing ??
      layer.appendChild(svg("g", { class: `stone side${side}`, "data-stone": point, "data-side": side }, ...stoneShapes(board, side)));
    element.style.scale = `${radius(board)}`;
    carry(element, spotOf(point));
    if (standing || matchMedia("(prefers-reduced-motion)").matches) continue;
    const sources = gone.filter(({ dataset }) => Number(dataset.side) === side);
    const start = sources.length === 1 ? { translate: sources[0].style.translate } : { opacity: 0, scale: radius(board) * 1.3 };
    element.animate([{ ...start, offset: 0 }], { duration: 200, easing: "ease-out" });
  }
}

/** The mills and the last move, which lie under the stones. */
function traces() {
  const { board, mills, nodes, node, pending } = state.view;
  const { from, to, taken } = pointsOf(pending || nodes[node].move);
  const r = radius(board);
  return [
    ...(to ? [disc(to, r + 10, "last")] : []),
    ...(from ? [disc(from, r * 0.6, "left")] : []),
    ...taken.map((point) => disc(point, r * 0.8, "taken")),
    ...mills.map(([first, , last]) => line(spotOf(first), spotOf(last), "mill")),
  ];
}

/** @param {string} point */
const blocked = (point) =>
  svg("g", { class: "blocked", "data-mark": point, transform: `${at(spotOf(point))} scale(${radius(state.view.board)})` },
    svg("circle", { r: 0.72 }), svg("path", { d: "M-.3-.3.3.3M.3-.3-.3.3" }));

/** A move drawn over the board. @param {string} move @param {string} kind */
function arrow(move, kind) {
  const { from, to, taken } = pointsOf(move);
  const r = radius(state.view.board);
  const victims = taken.map((point) => disc(point, r + 6, `${kind} victim`));
  if (!to || state.view.pending) return victims;
  if (!from) return [disc(to, r + 2, kind), ...victims];
  const [start, end] = [spotOf(from), spotOf(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const along = (/** @type {number} */ part) => ({ x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part });
  return [line(along(r / length), along(1 - 26 / length), kind), ...victims];
}

/** The engine's choice, or the mistake to improve on. */
function advice() {
  const { analysis, held, view: { pending }, entry: { retry } } = state;
  const [best, mistake] = [analysis?.lines[0]?.moves[0], retry && mistakeOf(retry)];
  if (held) return [];
  if (mistake && !pending) return arrow(mistake, "advice wrong");
  return best && (!pending || begins(best, pending)) ? arrow(best, "advice") : [];
}

/** @param {string} point @param {Score} value */
function badge(point, value) {
  const mark = valueMark(value);
  const width = 22 + 15 * mark.length;
  return svg("g", { class: `badge ${outcomeOf(value)}`, "data-value": point, transform: at(spotOf(point)) },
    svg("rect", { x: -width / 2, y: -18, width, height: 36, rx: 18 }),
    svg("text", {}, mark));
}

onUpdate(() => {
  const { view, held, entry: { draft } } = state;
  const { stones, marks } = draft ?? occupants(view.board, view.position);
  $("board").dataset.game = view.summary.game;
  redraw($("lines"), view.board, lines);
  redraw($("points"), [view.board.size, view.board.points], points);
  drawStones(stones);
  $("traces").replaceChildren(...(draft ? [] : traces()), ...Object.keys(marks).map(blocked));
  const open = options();
  const badges = [];
  for (const element of all($("points"), "[data-point]")) {
    const point = element.dataset.point ?? "";
    const option = open.get(point);
    const role = !draft && point === (held ?? pointsOf(view.pending).to) ? "selected" : option?.role;
    const value = option && bestOf(option.tokens.map((token) => view.pending + token));
    if (value) badges.push(badge(point, value));
    const content = point in stones ? sideName(stones[point]) : t(point in marks ? "point.blocked" : "point.empty");
    element.setAttribute("class", `point ${draft ? "editable" : (role ?? "")}`);
    element.setAttribute("aria-label", [point, content, role && t(`point.${role}`), value && valueText(value)].filter(Boolean).join(", "));
  }
  $("notes").replaceChildren(...(draft ? [] : advice()), ...badges);
});
