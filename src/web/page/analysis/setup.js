// Setting up a position, on the board or as text, under the rules of the game that was on it.

import { occupants } from "../board/notation.js";
import { amend, begin, blank, enqueue } from "../core/actions.js";
import { Refusal } from "../core/api.js";
import { $, all, fieldsOf, onClick, onSubmit, setText } from "../core/dom.js";
import { sideName } from "../core/names.js";
import { onUpdate, state } from "../core/store.js";
import { other } from "../core/tree.js";
import { t } from "../language/language.js";

/** @import { Draft } from "../core/library.js" */
/** @import { View } from "../core/requests.js" */

const fields = fieldsOf("setup");
const handFields = [fields.hand0, fields.hand1];

/** @param {View} view @returns {Draft} */
const draftOf = ({ board, position, hands, side }) => ({ ...occupants(board, position), hands, side, text: position });

/** @param {Draft} draft */
function textOf({ stones, marks, hands, side }) {
  const { points, symbols, groups, paper } = state.view.board;
  const cell = (/** @type {string} */ point) => symbols[stones[point]] ?? symbols[marks[point]]?.toLowerCase() ?? ".";
  const cells = points.map(
    (point, index) => (index && index % (points.length / groups) === 0 ? "/" : "") + cell(point),
  );
  return `${cells.join("")} ${symbols[side].toLowerCase()}${paper ? "" : ` ${hands}`}`;
}

/** @param {(draft: Draft) => Partial<Draft>} change */
const alter = (change) =>
  enqueue(() => {
    const { draft } = state.entry;
    if (!draft) return;
    const changed = { ...draft, ...change(draft), error: "" };
    amend({ draft: { ...changed, text: textOf(changed) } });
  });

/** Puts the chosen thing on a point, or takes it off. Stones come from the hand, and go back to it. @param {string} point */
export function paint(point) {
  const brush = fields.brush.value;
  return alter((draft) => {
    const {
      stones: { [point]: stone, ...stones },
      marks: { [point]: mark, ...marks },
    } = draft;
    const hands = draft.hands.map((held, side) => held + Number(side === stone));
    if (brush === "mark")
      return { stones, hands, marks: mark === undefined ? { ...marks, [point]: other(draft.side) } : marks };
    const side = brush === "0" ? 0 : 1;
    if (stone === side) return { stones, marks, hands };
    return { stones: { ...stones, [point]: side }, marks, hands: hands.with(side, Math.max(0, hands[side] - 1)) };
  });
}

/** The game that starts from the draft. If there is none, the editor says why. @param {Draft} draft */
async function check(draft) {
  const [most] = state.view.board.hands;
  const isOutOfRange = draft.text === textOf(draft) && draft.hands.some((held) => held < 0 || held > most);
  try {
    if (isOutOfRange) throw new Refusal(t("handRange", { most }));
    return await blank(state.entry.summary, { position: draft.text });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    amend({ draft: { ...draft, error: error.message } });
    return null;
  }
}

/** What is on the board as a game: the editor's position while that is open, if it is a valid one. */
export const gameOnBoard = async () => (state.entry.draft ? check(state.entry.draft) : state.view);

export const positionOnBoard = () => state.entry.draft?.text ?? state.view.position;

export const closeEditor = () => enqueue(() => amend({ draft: null }));

$("setup").addEventListener("input", ({ target }) => {
  if (target === fields.position) {
    const text = fields.position.value;
    enqueue(async () => {
      const { draft } = state.entry;
      const view = draft && fields.position.value === text && (await check({ ...draft, text }));
      if (view) amend({ draft: { ...draftOf(view), text } });
    });
  } else if (target instanceof HTMLInputElement && target.name !== "brush") {
    // Any number goes into the draft, so that one too large is refused and not cut short.
    const value = Number(target.value);
    const index = handFields.indexOf(target);
    alter(({ hands }) => (index < 0 ? { side: value ? 1 : 0 } : { hands: hands.with(index, value) }));
  }
});

onSubmit("setup", () =>
  enqueue(async () => {
    const view = state.entry.draft && (await check(state.entry.draft));
    if (!view) return;
    amend({ draft: null });
    await begin(view, { mode: "analyse" });
  }),
);

onClick("set-up", () =>
  enqueue(() => {
    fields.brush.value = "0";
    amend({ draft: draftOf(state.view) });
    all($("setup"), ":checked")[0].focus({ preventScroll: true });
  }),
);
onClick("setup-clear", () => alter(() => ({ stones: {}, marks: {}, hands: state.view.board.hands, side: 0 })));
onClick("setup-no-hands", () => alter(() => ({ hands: [0, 0] })));
onClick("setup-cancel", closeEditor);

/** A field that is being typed in is ahead of the draft. @param {HTMLInputElement} field @param {string} value */
function fill(field, value) {
  if (field !== document.activeElement) field.value = value;
}

onUpdate(() => {
  const {
    view: { board },
    entry: { draft },
  } = state;
  if (!draft) return;
  for (const label of all($("setup"), "[data-side]")) setText(label, sideName(Number(label.dataset.side)));
  handFields.forEach((field, side) => {
    setText($(`hand-label${side}`), t("sideInHand", { side: sideName(side) }));
    fill(field, `${draft.hands[side]}`);
  });
  fields.side.value = `${draft.side}`;
  fill(fields.position, draft.text);
  $("setup-hands").hidden = $("setup-no-hands").hidden = board.paper;
  $("mark-brush").hidden = !board.marks;
  setText($("setup-error"), draft.error ?? "");
});
