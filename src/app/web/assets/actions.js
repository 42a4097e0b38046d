// Changes to the game on the board. Each is a call to the server, and they run one at a time.

import { call } from "./api.js";
import { complain } from "./dom.js";
import { isAtEnd, state, update } from "./store.js";

let queue = Promise.resolve();

/** @param {() => Promise<?Partial<typeof state>>} work Gives a new view, and what changes with it. */
function change(work) {
  queue = queue.then(async () => {
    update({ busy: true });
    const changes = await work().catch(complain);
    update({ busy: false, gesture: {}, ...(changes && { stalled: false, ...changes }) });
  }).catch(complain);
  return queue;
}

const here = () => ({ record: state.view.record, ply: state.view.ply });

/**
 * Replaces the game.
 * @param {import("./api.js").View | Promise<import("./api.js").View>} view
 * @param {typeof state.mode} mode @param {typeof state.opponent} opponent
 */
export const begin = (view, mode, opponent = null) =>
  change(async () => ({ view: await view, mode, opponent, home: null, draft: null, review: null, reviewed: null }));

/** @param {(ply: number) => number} choose From the ply on the board, the one to show. */
export const step = (choose) =>
  change(async () => {
    const ply = Math.max(0, Math.min(choose(state.view.ply), state.view.turns.length));
    return ply === state.view.ply ? null : { view: await call("edit", { ...here(), ply }) };
  });

/** Plays a move, unless the board has moved on since it was chosen. @param {string} move */
export function play(move) {
  const { record, ply } = here();
  return change(async () => {
    if (state.view.record !== record || state.view.ply !== ply) return null;
    return state.mode === "play" ? { view: await call("edit", { record, ply, change: { play: move } }) } : tried(ply, move);
  });
}

/** Tries another move than the one played at `ply`. @param {number} ply @param {string} move */
export const tryInstead = (ply, move) => change(() => tried(ply, move));

/** A move in analysis leaves the game as it is, to come back to. */
async function tried(ply, move) {
  const { record, turns } = state.view;
  if (turns[ply]?.move.text === move) return { view: await call("edit", { record, ply: ply + 1 }) };
  return { view: await call("edit", { record, ply, change: { play: move } }), mode: "analyse", home: state.home ?? here() };
}

/** Also leaves any line being tried. Play goes on from the last move. @param {typeof state.mode} mode */
export const enter = (mode) =>
  change(async () => {
    const { record, ply } = state.home ?? here();
    return { view: await call("edit", mode === "play" ? { record } : { record, ply }), mode, home: null };
  });

/** The length of the game after an undo, or a negative number if there is nothing to take back. */
export function lengthAfterUndo() {
  const { turns, ply, side, ending, legal } = state.view;
  const endedByWord = ending && isAtEnd() && legal.length > 0;
  if (endedByWord) return turns.length;
  const lastMover = (side + turns.length - ply + 1) % 2;
  return turns.length - (lastMover === state.opponent?.side ? 2 : 1);
}

/** Takes back a resignation, or else the player's last move and any reply. */
export const undo = () =>
  change(async () => {
    const ply = lengthAfterUndo();
    return ply < 0 ? null : { view: await call("edit", { ...here(), ply, change: "undo" }) };
  });

export const resign = () => change(async () => ({ view: await call("edit", { record: state.view.record, change: "resign" }) }));
