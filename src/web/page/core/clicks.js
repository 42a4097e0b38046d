// Makes a double click or tap act once. Its second half would land on whatever the first had brought there.

/** These stay where they are, and are meant to be pressed again and again. */
const REPEATS = "[data-repeats], input, textarea, select, summary";
/** Not every browser counts taps. Two within so many milliseconds and pixels are a double one. */
const TAP_TIME = 350;
const TAP_DISTANCE = 24;

let previous = { time: -Infinity, x: 0, y: 0, repeats: false };
let isTouch = false;

addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);

addEventListener(
  "click",
  (event) => {
    const { timeStamp: time, clientX: x, clientY: y, detail, target } = event;
    // A key's click has no count, and a label passes its own click on at the same instant.
    if (detail === 0 || time === previous.time) return;
    const isSecondTap =
      isTouch && time - previous.time < TAP_TIME && Math.hypot(x - previous.x, y - previous.y) < TAP_DISTANCE;
    const repeats = target instanceof Element && target.closest(REPEATS) !== null;
    if ((detail > 1 || isSecondTap) && !(repeats && previous.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      previous = { time, x, y, repeats };
    }
  },
  true,
);
