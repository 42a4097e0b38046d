// Turns clicks, taps, drags and keys on the board into chosen points.

import { enqueue } from "../core/actions.js";
import { carry, spotOf } from "./board.js";
import { $, all } from "../core/dom.js";
import { cancel, choose, options } from "./gesture.js";
import { closeEditor, paint } from "../analysis/setup.js";
import { state, update } from "../core/store.js";

const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ ($("board")));
/** How far a pointer travels, in the board's units, before a press is a drag. */
const DRAG_DISTANCE = 20;
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TEXT_FIELDS = "textarea, select, input:not([type=radio], [type=checkbox])";

/** @param {?EventTarget} target */
const pointOf = (target) => (target instanceof Element && target.closest("[data-point]")?.getAttribute("data-point")) || null;

/** @param {PointerEvent} event */
const spotUnder = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());

/** @param {string} point */
const activate = (point) => (state.entry.draft ? paint(point) : choose(point));

/** @param {string} point */
function focusOn(point) {
  for (const element of all(board, "[data-point]")) element.tabIndex = pointOf(element) === point ? 0 : -1;
  all(board, `[data-point="${point}"]`)[0].focus({ preventScroll: true });
}

/** @type {?{point: string, start: DOMPoint, stone?: HTMLElement}} */
let press = null;
let dragged = false;

// The mouse leaves the keys their meaning: on the board they go on from its point, and off it they step through the game.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  const [focused, point] = [document.activeElement, pointOf(event.target)];
  if (point && pointOf(focused)) focusOn(point);
  else if (focused instanceof HTMLElement && focused.matches(TEXT_FIELDS)) focused.blur();
});

board.addEventListener("click", (event) => {
  const point = pointOf(event.target);
  if (point && !dragged) activate(point);
});

board.addEventListener("pointerdown", (event) => {
  const point = pointOf(event.target);
  if (!event.isPrimary || event.button !== 0 || !point) return;
  press = point === state.held || options().get(point)?.role === "movable" ? { point, start: spotUnder(event) } : null;
});

addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const spot = spotUnder(event);
  const [stone] = all(board, `[data-stone="${press.point}"]`);
  if (stone && !press.stone && Math.hypot(spot.x - press.start.x, spot.y - press.start.y) > DRAG_DISTANCE) {
    dragged = true;
    press.stone = $("stones").appendChild(stone);
    stone.classList.add("held");
    update({ held: press.point });
  }
  if (press.stone) carry(press.stone, spot);
});

/** @param {PointerEvent} event */
async function release(event) {
  const stone = press?.stone;
  press = null;
  if (!stone) return;
  // The click that ends a drag comes first.
  setTimeout(() => (dragged = false));
  const point = event.type === "pointerup" && pointOf(document.elementFromPoint(event.clientX, event.clientY));
  if (point && options().get(point)?.role === "target") {
    carry(stone, spotOf(point));
    await choose(point);
  }
  stone.classList.remove("held");
  update();
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

/** The nearest point in a direction, where straight ahead counts as much nearer than aslant. @param {string} from @param {number[]} direction */
function neighbour(from, [dx, dy]) {
  const origin = spotOf(from);
  const ahead = state.view.board.points.flatMap((point) => {
    const { x, y } = spotOf(point);
    const forward = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return forward > 0 ? [{ point, cost: forward + 4 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.point ?? from;
}

board.addEventListener("keydown", (event) => {
  const point = pointOf(event.target);
  if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in DIRECTIONS) focusOn(neighbour(point, DIRECTIONS[event.key]));
  else if (event.key === "Enter" || event.key === " ") activate(point);
  else return;
  event.preventDefault();
});

/** Whether a key is meant for the page as a whole. @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  Boolean(state.view) && !event.defaultPrevented && !event.altKey && !event.ctrlKey && !event.metaKey &&
  !document.querySelector("dialog[open]") && !(event.target instanceof Element && event.target.matches(TEXT_FIELDS));

let previousKey = "";

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && state.view && !document.querySelector("dialog[open], :popover-open")) {
    if (state.entry.draft) closeEditor();
    else if (state.commenting) enqueue(() => update({ commenting: false }));
    else cancel();
  }
  // Shift and its like come between a letter and a digit on some keyboards.
  if (!isShortcut(event) || event.key.length > 1) return;
  const point = (previousKey + event.key).toLowerCase();
  previousKey = event.key;
  if (state.view.board.points.includes(point)) activate(point);
});
