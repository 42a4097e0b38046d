// Stepping through the tree, and promoting and deleting lines that were tried.

import { commit, edited, enqueue, goTo, isBusy, show } from "../core/actions.js";
import { $, control, onClick } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { onUpdate, state } from "../core/store.js";
import { endOf, isPlayed, lineTo, nextOf, numbered } from "../core/tree.js";
import { t } from "../language/language.js";
import { isShortcut } from "../table/keys.js";

/** @import { View } from "../core/requests.js" */

/** Another move from the same position. @param {View} view @param {number} shift */
function sibling({ nodes, node }, shift) {
  const all = node ? nodes[nodes[node].parent].children : [];
  return all[all.indexOf(node) + shift];
}

/** @type {{id?: string, key: string, choose: (view: View) => number | undefined}[]} */
const STEPS = [
  { id: "first", key: "Home", choose: () => 0 },
  { id: "previous", key: "ArrowLeft", choose: ({ nodes, node, pending }) => (pending ? node : nodes[node].parent) },
  { id: "next", key: "ArrowRight", choose: (view) => nextOf(view, view.node) ?? view.nodes[view.node].children[0] },
  { id: "last", key: "End", choose: (view) => endOf(view, view.node) },
  { key: "ArrowUp", choose: (view) => sibling(view, -1) },
  { key: "ArrowDown", choose: (view) => sibling(view, 1) },
];

/** @param {typeof STEPS[0]} step */
function leadsOn({ choose }) {
  const { view, entry } = state;
  const node = choose(view);
  return !entry.retry && !entry.draft && node !== undefined && (node !== view.node || view.pending !== "");
}

for (const { id, choose } of STEPS) if (id) onClick(id, () => goTo(choose));

addEventListener("keydown", (event) => {
  const step = STEPS.find(({ key }) => key === event.key);
  if (!step || !isShortcut(event) || state.entry.draft || state.entry.retry || !(isBusy() || leadsOn(step))) return;
  event.preventDefault();
  if (!(event.repeat && isBusy())) goTo(step.choose);
});

onClick("promote", () => enqueue(() => show(state.entry, "promote")));

onClick("delete", () =>
  enqueue(async () => {
    const { entry, view } = state;
    if (isPlayed(view, view.node)) return;
    const after = await edited(entry, "delete");
    await commit(entry, after);
    // Later work must not be thrown away in its turn.
    const restore = () => (state.entry.record === after.record ? commit(state.entry, view) : notify(t("changedSince")));
    notify(t("deletedMove", { move: numbered(view, view.node) }), { label: t("restore"), act: () => enqueue(restore) });
  }),
);

/** Whether another tried move is listed before this one. @param {View} view @param {number} node */
const isBehind = (view, node) =>
  !isPlayed(view, node) &&
  view.nodes[view.nodes[node].parent].children.find((child) => !isPlayed(view, child)) !== node;

onUpdate(() => {
  const { view, entry } = state;
  const isExercise = Boolean(entry.puzzle || entry.retry);
  $("steps").hidden = Boolean(entry.retry);
  for (const step of STEPS) if (step.id) control(step.id).disabled = !leadsOn(step);
  control("promote").disabled = isExercise || !lineTo(view, view.node).some((node) => isBehind(view, node));
  control("delete").disabled = isExercise || isPlayed(view, view.node);
});
