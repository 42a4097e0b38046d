// Setting up a position, on the board or as text. The server says whether it is a valid one.

import { begin } from "./actions.js";
import { call } from "./api.js";
import { $ } from "./dom.js";
import { currentGame, isOnPaper, state, update } from "./store.js";

/** @typedef {Pick<import("./api.js").View, "stones" | "hands" | "side">} Draft */

const form = $("setup");
const fields = form.elements;
const handFields = [fields.hand0, fields.hand1];

/** @param {Draft} draft */
function positionText({ stones, hands, side }) {
  const { points, symbols, groups } = currentGame();
  const cells = points.map((name, index) => (index && index % (points.length / groups) === 0 ? "/" : "") + (symbols[stones[name]] ?? "."));
  return `${cells.join("")} ${symbols[side].toLowerCase()}${isOnPaper() ? "" : ` ${hands}`}`;
}

/** @param {Draft} draft @param {string} text */
function show({ stones, hands, side }, text = positionText({ stones, hands, side })) {
  fields.side.value = side;
  handFields.forEach((field, index) => (field.value = hands[index]));
  fields.position.value = text;
  $("setup-error").textContent = "";
  update({ draft: { stones, hands, side }, gesture: {} });
}

/** Adds a stone of the chosen side, or removes one that is there. @param {string} point */
export function paint(point) {
  const side = Number(fields.brush.value);
  const stones = { ...state.draft.stones, [point]: side };
  if (state.draft.stones[point] === side) delete stones[point];
  // A stone that is added comes from the hand, when there would otherwise be too many.
  const onBoard = (owner) => Object.values(stones).filter((stone) => stone === owner).length;
  const hands = state.draft.hands.map((held, owner) => Math.max(0, Math.min(held, currentGame().hands[owner] - onBoard(owner))));
  show({ ...state.draft, stones, hands });
}

/** The view of the position in the text field, unless it is refused or has been typed over. */
async function check() {
  const position = fields.position.value;
  const isCurrent = () => state.draft && fields.position.value === position;
  const view = await call("new", { game: state.view.game, position }).catch((error) => {
    if (isCurrent()) $("setup-error").textContent = error.message;
  });
  return isCurrent() ? view : undefined;
}

form.addEventListener("input", async ({ target }) => {
  if (target === fields.position) {
    const view = await check();
    if (view) show(view, target.value);
  } else if (target.name !== "brush" && handFields.every((field) => field.validity.valid)) {
    show({ ...state.draft, side: Number(fields.side.value), hands: handFields.map((field) => field.valueAsNumber) });
  }
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const view = await check();
  if (view) begin(view, "analyse");
});

$("set-up").addEventListener("click", () => {
  const game = currentGame();
  for (const label of form.querySelectorAll("[data-side-name]")) label.textContent = game.sides[label.dataset.sideName];
  handFields.forEach((field, side) => (field.max = game.hands[side]));
  $("setup-hands").hidden = isOnPaper();
  show(state.view, state.view.position);
  form.querySelector(":checked").focus({ preventScroll: true });
});
$("setup-clear").addEventListener("click", () => show({ stones: {}, hands: [0, 0], side: 0 }));
$("setup-cancel").addEventListener("click", () => update({ draft: null }));
