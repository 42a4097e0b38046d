// Playing a game: the engine's replies, undo, redo and resignation.

import { REPLY_PAUSE, enqueue, livePath, playMove, show } from "../core/actions.js";
import { last, search } from "../core/api.js";
import { $, control, onClick, pause } from "../core/dom.js";
import { judgeDrill } from "../training/drills.js";
import { keepRunning } from "../core/job.js";
import { onUpdate, state } from "../core/store.js";
import { ownSide } from "../table/seats.js";
import { lineTo, mainPath, nextOf, pathTo } from "../core/tree.js";

export function isEnginesTurn() {
  const { entry, view } = state;
  return entry.mode === "play" && !entry.draft && !view.ending && entry.opponent?.side === view.side && entry.path === livePath(entry, view);
}

/** @param {AbortSignal} signal */
async function reply(signal) {
  const { record, path, opponent } = state.entry;
  const { level, movetime = 0, seed } = opponent ?? {};
  const answer = last(search("move", { record, path, level, movetime, seed }, signal));
  const [{ move, score }] = await Promise.all([answer, pause(Math.min(REPLY_PAUSE, movetime))]);
  await enqueue(() => signal.aborted || playMove(move, judgeDrill(score)));
}

// A reply would take the board away from the move that is being commented on.
keepRunning(() => isEnginesTurn() && !state.commenting && [state.entry.id, state.entry.path], reply);

/** The position before the player's last move. */
function undone() {
  const { view, entry: { opponent } } = state;
  const own = lineTo(view, view.node).findLast((node) => view.nodes[node].mover !== opponent?.side);
  return own && view.nodes[own].parent;
}

/** The position after the player's next move, and the replies to it. */
function redone() {
  const { view, entry: { opponent } } = state;
  let node = nextOf(view, view.node);
  for (let next = node; next && (next === node || view.nodes[next].mover === opponent?.side); next = nextOf(view, next)) node = next;
  return node;
}

/** Play goes on from `node`. The moves after it stay, for a redo or as a variation. @param {number | undefined} node */
function standAt(node) {
  if (node === undefined) return null;
  const path = pathTo(state.view, node);
  return show({ ...state.entry, path, live: path });
}

// One press takes back one thing: a half-made move, a resignation, or a move with its reply.
onClick("undo", () =>
  enqueue(() => {
    const { entry, view } = state;
    if (view.pending) return show(entry);
    return view.declared ? show({ ...entry, path: mainPath(view), live: null }, "withdraw") : standAt(undone());
  }));
onClick("redo", () => enqueue(() => standAt(redone())));
onClick("resign", () => enqueue(() => state.view.ending || show({ ...state.entry, live: null }, { resign: ownSide() ?? state.view.side })));

onUpdate(() => {
  const { view, entry } = state;
  const isOver = view.summary.result !== "*";
  control("undo").disabled = !view.pending && !view.declared && undone() === undefined;
  control("redo").disabled = redone() === undefined;
  control("resign").disabled = Boolean(view.ending) || entry.path !== livePath(entry, view) || (view.node === 0 && view.summary.plies > 0);
  $("review-now").hidden = !isOver || view.summary.plies === 0;
  $("play-engine").hidden = Boolean(entry.opponent) || view.legal.length === 0;
});
