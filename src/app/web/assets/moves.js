// The move list, and stepping through it.

import { step } from "./actions.js";
import { isShortcut } from "./board-input.js";
import { $, html, redraw } from "./dom.js";
import { FAULTS } from "./review.js";
import { currentReview, isAtEnd, onUpdate, state } from "./store.js";

const comment = (texts) => html("p", { class: "comment", dir: "auto" }, texts.join(" "));

function rows() {
  const { turns, comments } = state.view;
  const findings = currentReview()?.moves;
  const items = comments.length ? [html("li", {}, comment(comments))] : [];
  let row = null;
  turns.forEach(({ move, number, mark, comments }, index) => {
    const second = number.endsWith("...");
    if (!second || !row) items.push((row = html("li", {}, html("span", { class: "number" }, number.replace("...", "…")))));
    const verdict = findings?.[index].verdict;
    const attributes = { class: `${second ? "second" : ""} ${verdict ?? ""}`, "data-ply": index + 1, onclick: () => step(() => index + 1) };
    row.append(html("button", attributes, move.text + (FAULTS[verdict]?.mark ?? mark ?? "")));
    if (comments.length) {
      row.append(comment(comments));
      row = null;
    }
  });
  return items;
}

const list = $("moves");

/** Only the list scrolls, so that a phone keeps the board in sight. */
function centre() {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

new ResizeObserver(centre).observe(list);

let shown;

onUpdate(() => {
  const { view } = state;
  $("first").disabled = $("previous").disabled = view.ply === 0;
  $("next").disabled = $("last").disabled = isAtEnd();
  redraw(list, [view.record, currentReview()?.annotated], rows);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`[data-ply="${view.ply}"]`)?.setAttribute("aria-current", "true");
  if (view !== shown) centre();
  shown = view;
});

const STEPS = [
  { id: "first", key: "Home", choose: () => 0 },
  { id: "previous", key: "ArrowLeft", choose: (ply) => ply - 1 },
  { id: "next", key: "ArrowRight", choose: (ply) => ply + 1 },
  { id: "last", key: "End", choose: () => Infinity },
];

for (const { id, choose } of STEPS) $(id).addEventListener("click", () => step(choose));

addEventListener("keydown", (event) => {
  const pressed = STEPS.find(({ key }) => key === event.key);
  if (!pressed || !isShortcut(event) || state.draft) return;
  event.preventDefault();
  if (!(event.repeat && state.busy)) step(pressed.choose);
});
