// All that changes a game's score sheet: a move, Undo and Redo, and an ending off the board.

import { begin, blank, commit, edited, show } from "../core/actions.js";
import { notify } from "../core/notice.js";
import { state } from "../core/store.js";
import { movesOf, other, pathTo } from "../core/tree.js";
import { t } from "../language/language.js";
import { timeLeft } from "./clock.js";
import { isLive, isOver } from "./turn.js";

/** @import { Entry } from "../core/library.js" */
/** @import { Ending, Sheet } from "../core/requests.js" */

/** @param {Sheet} sheet @param {Partial<Entry>} changes */
const write = (sheet, changes = {}) => show({ ...state.entry, ...changes, sheet, path: sheet.moves });

/** A sheet as it stood after so many plies. @param {Sheet} sheet @param {number} plies @returns {Sheet} */
const shortened = ({ moves, names, clock }, plies) => ({
  moves: movesOf(moves).slice(0, plies).join(" "),
  ending: null,
  names,
  clock: clock && { ...clock, left: clock.left.slice(0, plies) },
});

/** @param {Ending} ending */
export const endGame = (ending) => isOver() || write({ ...state.entry.sheet, ending });

export const loseOnTime = () => endGame({ winner: other(state.view.onTurn), reason: "time" });

/** Plays a move, or a part of one. Anywhere but at the end of the sheet it starts a new game. @param {string} move */
export async function playMove(move) {
  const { entry } = state;
  const left = timeLeft(state.view.onTurn);
  const tried = await edited(entry, { try: move });
  if (tried.pending) return commit(entry, tried);
  const moves = pathTo(tried, tried.node);
  if (!isLive()) return branchOff(moves);
  if (left === 0) return loseOnTime();
  const { clock } = entry.sheet;
  const punched = clock && { ...clock, left: [...clock.left, Math.round(left) + clock.increment] };
  return write({ ...entry.sheet, moves, clock: punched }, { undone: null });
}

/** The new game has the same opponent and no clocks, and the old one stays in the list. @param {string} moves */
async function branchOff(moves) {
  const {
    view,
    entry: { sheet, summary, opponent, drill },
  } = state;
  /** @type {Sheet} */
  const branch = { moves, ending: null, names: opponent ? sheet.names : [null, null], clock: null };
  const game = await blank(summary, { position: view.start, sheet: branch, event: drill && summary.tags.Event });
  await begin(game, { mode: "play", opponent, drill, helped: true });
  notify(t("branched"));
}

/** The plies before the player's last move, if there is one. */
function beforeOwnMove() {
  const {
    view,
    entry: { opponent },
  } = state;
  const ply = view.nodes.slice(1, view.summary.plies + 1).findLastIndex(({ mover }) => mover !== opponent?.side);
  return ply < 0 ? null : ply;
}

export const canUndo = () => Boolean(state.view.pending || state.entry.sheet.ending) || beforeOwnMove() !== null;

/** Takes back one thing: a half-made move, an ending, or a move with its reply. The moves stay, as a line that was tried. */
export function undo() {
  const { entry, view } = state;
  if (view.pending) return show(entry);
  const plies = entry.sheet.ending ? view.summary.plies : beforeOwnMove();
  return plies === null || write(shortened(entry.sheet, plies), { undone: entry.undone ?? entry.sheet, helped: true });
}

export function canRedo() {
  const { sheet, undone } = state.entry;
  return Boolean(undone && !sheet.ending && (undone.moves !== sheet.moves || undone.ending));
}

/** Brings back the player's next move with the replies to it, or at last the ending. */
export async function redo() {
  const { entry, view } = state;
  const { undone, opponent } = entry;
  if (!undone || !canRedo()) return;
  if (undone.moves === entry.sheet.moves) return write(undone, { undone: null });
  // The moves may have been deleted from the tree since.
  const { nodes, summary } = await edited({ record: entry.record, sheet: undone, path: "" });
  let plies = view.summary.plies + 1;
  while (plies < summary.plies && nodes[plies + 1].mover === opponent?.side) plies++;
  return write(shortened(undone, plies));
}
