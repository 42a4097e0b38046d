// Playing a game: the engine's replies, undo and resignation.

import { lengthAfterUndo, play, resign, undo } from "./actions.js";
import { stream } from "./api.js";
import { $ } from "./dom.js";
import { keepRunning } from "./job.js";
import { isAtEnd, isEnginesTurn, onUpdate, state, update } from "./store.js";

/** A reply that came sooner would be hard to tell from the player's own move. */
const SHORTEST_PAUSE = 350;

function wanted() {
  if (!isEnginesTurn() || state.stalled) return null;
  const { level, movetime, seed } = state.opponent;
  return { record: state.view.record, level, movetime, seed };
}

async function reply(request, signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, Math.min(SHORTEST_PAUSE, request.movetime)));
  let move;
  for await ({ move } of stream("move", request, { search: state.view.game, signal }));
  await pause;
  signal.throwIfAborted();
  if (!move) throw new Error("The engine stopped without a move.");
  await play(move);
  // Playing the move ends this job, unless the server did not take it.
  if (!signal.aborted) update({ stalled: true });
}

keepRunning(wanted, reply, { stalled: true });

$("undo").addEventListener("click", undo);
$("resign").addEventListener("click", resign);
$("retry").addEventListener("click", () => update({ stalled: false }));

onUpdate(() => {
  const { view, stalled } = state;
  $("undo").disabled = lengthAfterUndo() < 0;
  $("resign").disabled = !isAtEnd() || isEnginesTurn();
  $("resign").hidden = Boolean(view.ending) || stalled;
  $("retry").hidden = !stalled;
  $("review-now").hidden = !view.ending || view.turns.length === 0;
});
