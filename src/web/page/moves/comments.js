// Writing the comment on a move, and the one before a variation. Each letter is kept as it is typed.

import { amend, enqueue, show } from "../core/actions.js";
import { Refusal } from "../core/api.js";
import { $, control, onClick } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { onUpdate, state, update } from "../core/store.js";
import { isPlayed } from "../core/tree.js";

const comment = control("comment-text");
const preface = control("preface-text");

onClick("comment", () =>
  enqueue(() => {
    const {
      view,
      entry: { unsent, path },
    } = state;
    const node = view.nodes[view.node];
    const words = unsent?.path === path ? unsent : { text: node.comment, preface: node.preface };
    comment.value = words.text;
    preface.value = words.preface;
    preface.hidden = !words.preface || isPlayed(view, view.node);
    update({ commenting: !state.commenting });
    comment.focus();
  }),
);

for (const box of [comment, preface]) {
  // The words are stored first, and reach the record when the engine answers.
  box.addEventListener("input", () => {
    const { id, path } = state.entry;
    const unsent = { path, text: comment.value, preface: preface.value };
    enqueue(() => state.entry.id === id && amend({ unsent }));
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    enqueue(() => update({ commenting: false }));
  });
}

async function send() {
  const { unsent, pending } = state.entry;
  if (!unsent) return;
  try {
    await show({ ...state.entry, unsent: null }, { comment: unsent });
  } catch (error) {
    if (error instanceof Refusal) amend({ unsent: null });
    throw error;
  }
  if (pending) await show(state.entry, { try: pending });
}

keepRunning(
  () => state.entry.unsent && [state.entry.id, state.entry.unsent],
  (signal) => enqueue(() => signal.aborted || send()),
);

onUpdate(() => {
  control("comment").disabled = Boolean(state.entry.puzzle || state.entry.retry);
  $("comment").ariaPressed = String(state.commenting);
  $("comment-boxes").hidden = !state.commenting;
});
