// Draws the board.

import { $, redraw, svg } from "./dom.js";
import { options, shownStones } from "./gesture.js";
import { bestValue, valueMark, valueText } from "./score.js";
import { currentGame, isOnPaper, onUpdate, state } from "./store.js";

const SIDE = 720;
/** By the number of files: the space around the points, and a stone's radius. */
const MEASURES = { 3: [140, 64], 5: [92, 44], 7: [72, 34] };

const radius = () => MEASURES[currentGame().size][1];

/** @param {string} name @returns {{x: number, y: number}} */
export function place(name) {
  const { size } = currentGame();
  const [file, rank] = ["abcdefg".indexOf(name[0]), name[1] - 1];
  return { x: offset(file), y: offset(size - 1 - rank) };
}

function offset(index) {
  const { size } = currentGame();
  const [margin] = MEASURES[size];
  return margin + (index * (SIDE - 2 * margin)) / (size - 1);
}

const at = ({ x, y }) => `translate(${x} ${y})`;
const line = (a, b, kind = "") => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });
const disc = (name, r, kind = "") => svg("circle", { transform: at(place(name)), r, class: kind });

function lines() {
  const { points, links, size } = currentGame();
  const indices = [...Array(size).keys()];
  const coordinates = indices.flatMap((index) => [
    svg("text", { x: offset(index), y: SIDE - 18 }, "abcdefg"[index]),
    svg("text", { x: 17, y: offset(index) }, `${size - index}`),
  ]);
  if (isOnPaper()) {
    const [near, far] = [50, SIDE - 50];
    const rules = [offset(0.5), offset(1.5)].flatMap((between) => [
      line({ x: between, y: near }, { x: between, y: far }),
      line({ x: near, y: between }, { x: far, y: between }),
    ]);
    return [...rules, ...coordinates];
  }
  const dots = points.map((name) => disc(name, 9));
  return [...links.map(([a, b]) => line(place(a), place(b))), ...dots, ...coordinates];
}

function points() {
  const r = radius();
  return currentGame().points.map((name, index) =>
    svg("g", { "data-point": name, role: "button", tabindex: index === 0 ? 0 : -1, transform: at(place(name)) },
      svg("circle", { class: "reach", r: (offset(1) - offset(0)) / 2 }),
      svg("circle", { class: "ring", r: r + 4 }),
      svg("circle", { class: "dot", r: 10 }),
      svg("circle", { class: "focus", r: r + 12 })));
}

function stone(name, side) {
  const shapes = isOnPaper()
    ? [side ? svg("circle", { class: "pen", r: 0.8 }) : svg("path", { class: "pen", d: "M-.7-.7.7.7M.7-.7-.7.7" })]
    : [
      svg("circle", { class: "shadow", r: 1.03, cx: 0.05, cy: 0.11 }),
      svg("circle", { class: "body", r: 1 }),
      svg("circle", { class: "groove", r: 0.62 }),
    ];
  const element = svg("g", { class: `stone side${side}`, "data-stone": name, "data-side": side }, ...shapes);
  element.style.scale = radius();
  return element;
}

/** Puts a stone's picture anywhere. @param {SVGElement} element @param {{x: number, y: number}} spot */
export function carry(element, { x, y }) {
  element.style.translate = `${x}px ${y}px`;
}

/** Brings the stones' pictures up to date. One that leaves a point as another of its side arrives slides there. */
function drawStones(stones) {
  const layer = $("stones");
  if (layer.dataset.game !== state.view.game) layer.replaceChildren();
  layer.dataset.game = state.view.game;
  const gone = [...layer.children].filter(({ dataset }) => stones[dataset.stone] !== Number(dataset.side));
  for (const element of gone) element.remove();
  for (const [name, side] of Object.entries(stones)) {
    const standing = layer.querySelector(`[data-stone="${name}"]`);
    if (standing?.classList.contains("held")) continue;
    const element = standing ?? layer.appendChild(stone(name, side));
    carry(element, place(name));
    if (standing || matchMedia("(prefers-reduced-motion)").matches) continue;
    const sources = gone.filter(({ dataset }) => Number(dataset.side) === side);
    const start = sources.length === 1 ? { translate: sources[0].style.translate } : { opacity: 0, scale: radius() * 1.3 };
    element.animate([{ ...start, offset: 0 }], { duration: 200, easing: "ease-out" });
  }
}

/** The mills and the last move, which lie under the stones. */
function traces() {
  const { view, draft, gesture } = state;
  if (draft) return [];
  const standing = view.mills.filter((mill) => !gesture.to || !mill.includes(gesture.from));
  const mills = standing.map(([first, , last]) => line(place(first), place(last), "mill"));
  const { from, to, capture } = view.turns[view.ply - 1]?.move ?? {};
  const r = radius();
  const marks = [to && disc(to, r + 10, "last"), from && disc(from, r * 0.6, "left"), capture && disc(capture, r * 0.8, "taken")];
  return [...marks.filter(Boolean), ...mills];
}

/** The engine's choice. */
function advice() {
  const best = state.view.legal.find((move) => move.text === state.analysis?.lines[0]?.moves[0]);
  if (!best || state.gesture.from || state.gesture.to) return [];
  const r = radius();
  const victim = best.capture ? [disc(best.capture, r + 6, "advice victim")] : [];
  if (!best.from) return [disc(best.to, r + 2, "advice"), ...victim];
  const [from, to] = [place(best.from), place(best.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const along = (part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  return [line(along(r / length), along(1 - 26 / length), "advice"), ...victim];
}

function badge(name, value) {
  const mark = valueMark(value);
  const width = 22 + 15 * mark.length;
  return svg("g", { class: `badge ${value.outcome}`, "data-value": name, transform: at(place(name)) },
    svg("rect", { x: -width / 2, y: -18, width, height: 36, rx: 18 }),
    svg("text", {}, mark));
}

const ROLE_WORDS = { movable: "can move", target: "can be played", capturable: "can be taken", selected: "selected" };

onUpdate(() => {
  const { view, draft, gesture, analysis } = state;
  redraw($("lines"), view.game, lines);
  redraw($("points"), view.game, points);
  const stones = shownStones();
  drawStones(stones);
  $("traces").replaceChildren(...traces());
  const open = options();
  const badges = [];
  for (const element of $("points").children) {
    const name = element.dataset.point;
    const option = open.get(name);
    const role = name === (gesture.to ?? gesture.from) ? "selected" : option?.role;
    const value = option && analysis && bestValue(option.moves.map((move) => analysis.values[move.text]));
    if (value) badges.push(badge(name, value));
    const content = currentGame().sides[stones[name]] ?? "empty";
    element.setAttribute("class", `point ${draft ? "editable" : (role ?? "")}`);
    element.setAttribute("aria-label", [name, content, ROLE_WORDS[role], value && valueText(value)].filter(Boolean).join(", "));
  }
  $("notes").replaceChildren(...advice(), ...badges);
});
