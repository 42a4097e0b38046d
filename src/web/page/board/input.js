// Turns clicks, taps, drags and keys on a board into chosen points.

import { all } from "../core/dom.js";
import { carry, place } from "./geometry.js";

/** @import { Board } from "../core/requests.js" */

/**
 * @typedef {object} Handlers
 * @property {(point: string) => unknown} onChoose A dropped stone lies on its target until what this gives has settled.
 * @property {(point: string) => unknown} onLift A drag has begun.
 */

/** How far a pointer travels, in the board's units, before a press is a drag. */
const DRAG_DISTANCE = 20;
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {?EventTarget} target @param {string} roles */
const pointOf = (target, roles = ".point") =>
  (target instanceof Element && target.closest(roles)?.getAttribute("data-point")) || null;

/** The nearest point in a direction, where straight ahead counts as much nearer than aslant. @param {Board} board @param {string} from @param {number[]} direction */
function neighbour(board, from, [dx, dy]) {
  const origin = place(board, from);
  const ahead = board.points.flatMap((point) => {
    const { x, y } = place(board, point);
    const forward = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return forward > 0 ? [{ point, cost: forward + 4 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.point ?? from;
}

/** @param {SVGSVGElement} element @param {Handlers} handlers @param {() => Board} board @param {() => void} putBack Puts each stone on its point. */
export function listen(element, { onChoose, onLift }, board, putBack) {
  /** @type {?{point: string, start: DOMPoint, stone?: HTMLElement}} */
  let press = null;
  let dragged = false;

  /** @param {PointerEvent} event */
  const spotUnder = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());

  /** @param {string} point */
  function focusOn(point) {
    for (const each of all(element, ".point")) each.tabIndex = pointOf(each) === point ? 0 : -1;
    all(element, `[data-point="${point}"]`)[0].focus({ preventScroll: true });
  }

  // The mouse never brings the focus to the board, so the arrow keys keep their meaning.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const point = pointOf(event.target);
    if (point && pointOf(document.activeElement)) focusOn(point);
  });

  element.addEventListener("click", (event) => {
    const point = pointOf(event.target);
    if (point && !dragged) onChoose(point);
  });

  element.addEventListener("keydown", (event) => {
    const point = pointOf(event.target);
    if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in DIRECTIONS) focusOn(neighbour(board(), point, DIRECTIONS[event.key]));
    else if (event.key === "Enter" || event.key === " ") onChoose(point);
    else return;
    event.preventDefault();
  });

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const point = pointOf(event.target, ".movable, .selected");
    press = point ? { point, start: spotUnder(event) } : null;
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const spot = spotUnder(event);
    const [stone] = all(element, `[data-stone="${press.point}"]`);
    if (stone && !press.stone && Math.hypot(spot.x - press.start.x, spot.y - press.start.y) > DRAG_DISTANCE) {
      dragged = true;
      press.stone = stone;
      stone.parentNode?.append(stone);
      stone.classList.add("held");
      onLift(press.point);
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
    const point =
      event.type === "pointerup" && pointOf(document.elementFromPoint(event.clientX, event.clientY), ".target");
    if (point) {
      carry(stone, place(board(), point));
      await onChoose(point);
    }
    stone.classList.remove("held");
    putBack();
  }

  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
