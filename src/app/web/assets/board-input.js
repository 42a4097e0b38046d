// Turns clicks, taps, drags and keys on the board into chosen points.

import { carry, place } from "./board.js";
import { $ } from "./dom.js";
import { cancel, choose, options } from "./gesture.js";
import { paint } from "./setup.js";
import { currentGame, state, update } from "./store.js";

const board = $("board");
/** How far a pointer travels, in the board's units, before a press is a drag. */
const DRAG_DISTANCE = 20;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pointOf = (element) => element?.closest("[data-point]")?.dataset.point;
const elementOf = (name) => board.querySelector(`[data-point="${name}"]`);
const spotOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());

const activate = (name) => (state.draft ? paint(name) : choose(name));

/** @type {?{name: string, start: DOMPoint, stone?: SVGElement}} */
let press = null;
let dragged = false;

// A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  document.activeElement?.blur();
});

board.addEventListener("click", (event) => {
  if (!dragged && pointOf(event.target)) activate(pointOf(event.target));
});

board.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  const name = pointOf(event.target);
  const { from, to } = state.gesture;
  const movable = options().get(name)?.role === "movable" || (name && name === from && !to);
  press = movable ? { name, start: spotOf(event) } : null;
});

addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const spot = spotOf(event);
  if (!press.stone && Math.hypot(spot.x - press.start.x, spot.y - press.start.y) > DRAG_DISTANCE) {
    dragged = true;
    press.stone = $("stones").appendChild(board.querySelector(`[data-stone="${press.name}"]`));
    press.stone.classList.add("held");
    update({ gesture: { from: press.name } });
  }
  if (press.stone) carry(press.stone, spot);
});

function release(event) {
  const stone = press?.stone;
  press = null;
  if (!stone) return;
  // The click that ends a drag comes first.
  setTimeout(() => (dragged = false));
  const name = event.type === "pointerup" && pointOf(document.elementFromPoint(event.clientX, event.clientY));
  if (options().get(name)?.role === "target") {
    carry(stone, place(name));
    choose(name).then(() => putDown(stone));
  } else {
    putDown(stone);
  }
}

function putDown(stone) {
  stone.classList.remove("held");
  update({});
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

/** The nearest point in a direction, where straight ahead counts as much nearer than aslant. */
function neighbour(name, [dx, dy]) {
  const origin = place(name);
  const ahead = currentGame().points.flatMap((point) => {
    const { x, y } = place(point);
    const forward = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return forward > 0 ? [{ name: point, cost: forward + 4 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.name ?? name;
}

board.addEventListener("keydown", (event) => {
  const name = pointOf(event.target);
  if (!name || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in DIRECTIONS) {
    const next = elementOf(neighbour(name, DIRECTIONS[event.key]));
    for (const point of $("points").children) point.setAttribute("tabindex", point === next ? 0 : -1);
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    activate(name);
  } else {
    return;
  }
  event.preventDefault();
});

/** Whether a key is meant for the page as a whole. @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  state.view && !event.defaultPrevented && !event.altKey && !event.ctrlKey && !event.metaKey &&
  !event.target.closest("input, select, textarea, dialog");

let previousKey = "";

addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const name = (previousKey + event.key).toLowerCase();
  previousKey = event.key;
  if (event.key === "Escape") cancel();
  else if (currentGame().points.includes(name)) activate(name);
});
