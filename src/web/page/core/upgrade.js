// Gives a game that version 2 stored its score sheet.

import { ask } from "./api.js";
import { passes } from "./tree.js";

/** @import { Entry, Stored } from "./library.js" */

/**
 * Version 2 had no score sheet. Its game was the record's main line, which after an Undo went on
 * beyond `live`. Its puzzles knew only their last wrong move.
 * @param {Stored} stored @returns {Promise<Entry>}
 */
export async function upgraded(stored) {
  if (stored.sheet) return { ...stored, sheet: stored.sheet };
  const { live, puzzle, reviewing, ...rest } = stored;
  const { sheet } = await ask("edit", { record: stored.record, path: "" });
  if (puzzle) {
    const moves = puzzle.over === "shown" ? puzzle.solution.join(" ") : puzzle.at;
    const misses = puzzle.wrong ? [puzzle.wrong] : [];
    return { ...rest, sheet: { ...sheet, moves }, puzzle: { ...puzzle, misses, wrong: undefined } };
  }
  const entry = { ...rest, sheet, reviewing: reviewing && { ...reviewing, found: [] } };
  const isUndone = typeof live === "string" && stored.summary.result === "*" && passes(sheet.moves, live);
  return isUndone ? { ...entry, sheet: { ...sheet, moves: live }, undone: sheet } : entry;
}
