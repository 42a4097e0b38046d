// Playing a game: the engine's replies, the fall of a flag, and the buttons of Play.

import { REPLY_PAUSE, enqueue } from "../core/actions.js";
import { search } from "../core/api.js";
import { $, control, onClick, pause } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { onUpdate, state } from "../core/store.js";
import { other } from "../core/tree.js";
import { isRunning, timeLeft } from "./clock.js";
import { canRedo, canUndo, endGame, loseOnTime, playMove, redo, undo } from "./sheet.js";
import { isEnginesTurn, isLive, isOver, ownSide } from "./turn.js";

/** The engine spreads its time as if so many moves were to come, and never spends over a quarter of it. */
const MOVES_TO_GO = 30;

/** @param {AbortSignal} signal */
async function reply(signal) {
  const { record, path, opponent, sheet } = state.entry;
  if (!opponent) return;
  const { level, seed } = opponent;
  const left = timeLeft(opponent.side);
  const share = Math.min(left / 4, left / MOVES_TO_GO + (sheet.clock?.increment ?? 0) / 2);
  const movetime = Math.max(1, Math.floor(Math.min(opponent.movetime, share)));
  const answer = search("move", { record, path, level, movetime, seed }, signal);
  const [{ move }] = await Promise.all([answer, pause(Math.min(REPLY_PAUSE, movetime))]);
  await enqueue(() => signal.aborted || playMove(move));
}

// A reply would take the board away from the move that is being commented on.
keepRunning(() => isEnginesTurn() && !state.commenting && [state.entry.id, state.entry.path], reply);

keepRunning(
  () => isRunning() && [state.entry.id, state.entry.sheet.moves],
  async (signal) => {
    await pause(timeLeft(state.view.onTurn));
    await enqueue(() => signal.aborted || loseOnTime());
  },
);

onClick("undo", () => enqueue(undo));
onClick("redo", () => enqueue(redo));
onClick("resign", () =>
  enqueue(() => endGame({ winner: other(ownSide() ?? state.view.onTurn), reason: "resignation" })),
);

onUpdate(() => {
  const { view, entry } = state;
  control("undo").disabled = !canUndo();
  control("redo").disabled = !canRedo();
  control("resign").disabled = isOver() || !isLive();
  $("endings").hidden = isOver();
  $("review-now").hidden = !isOver() || view.summary.plies === 0;
  $("play-engine").hidden = Boolean(entry.opponent) || view.legal.length === 0;
});
