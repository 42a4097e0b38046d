// The keys that act wherever the focus is: a point's name, and Escape.

import { closeEditor } from "../analysis/setup.js";
import { enqueue } from "../core/actions.js";
import { $ } from "../core/dom.js";
import { state, update } from "../core/store.js";
import { activate, cancel } from "./gesture.js";

const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox])";
/** The milliseconds for which a letter waits for its digit. */
const LETTER_LIFE = 2000;

/** @param {?EventTarget} target @param {string} selector */
const isIn = (target, selector) => target instanceof Element && target.matches(selector);

/** @param {KeyboardEvent} event */
const isForPage = (event) =>
  Boolean(state.view) &&
  !event.altKey &&
  !event.ctrlKey &&
  !event.metaKey &&
  !document.querySelector("dialog[open]") &&
  !isIn(event.target, TEXT_FIELDS);

/** Whether nothing that has the focus has a use for a key. @param {KeyboardEvent} event */
export const isShortcut = (event) => isForPage(event) && !event.defaultPrevented && !isIn(event.target, "select");

let letter = { key: "", time: 0 };
let endsPoint = false;

// It listens first, so that neither a list nor a button nor the board gets what is typed.
addEventListener(
  "keydown",
  (event) => {
    // Shift comes between a letter and a digit on some keyboards.
    if (event.key === "Shift" || !isForPage(event)) return;
    const key = event.key.toLowerCase();
    const point = event.timeStamp - letter.time < LETTER_LIFE ? letter.key + key : "";
    // People end what they type with Enter.
    const isSpent = /^[a-g1-7]$/.test(key) || (key === "enter" && endsPoint);
    letter = { key, time: event.timeStamp };
    endsPoint = state.view.board.points.includes(point);
    if (endsPoint) activate(point);
    if (!isSpent) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

addEventListener("pointerdown", () => (endsPoint = false), true);

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !state.view || document.querySelector("dialog[open], :popover-open")) return;
  if (state.entry.draft) closeEditor();
  else if (state.commenting) enqueue(() => update({ commenting: false }));
  else cancel();
});

// A press on the board takes no focus, so it has to end the typing in a field.
$("board").addEventListener("mousedown", () => {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches(`${TEXT_FIELDS}, select`)) focused.blur();
});
