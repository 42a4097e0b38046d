// Puzzles at the player's level, which rises with each clean solution and falls with each miss.

import { begin, commit, edited, enqueue, resume, show } from "../core/actions.js";
import { Refusal, ask } from "../core/api.js";
import { $, control, html, onClick, redraw, setText } from "../core/dom.js";
import { named, t } from "../language/language.js";
import { gameOf, gameTitle, sideName } from "../core/names.js";
import { read, setting } from "../core/storage.js";
import { onUpdate, state } from "../core/store.js";
import { passes, pathTo } from "../core/tree.js";

/** @import { Goal, Side, View } from "../core/api.js" */

/**
 * @typedef {object} Puzzle
 * @property {number} index Among its game's.
 * @property {Goal} goal
 * @property {string} theme
 * @property {string} phase
 * @property {number} difficulty
 * @property {string[]} solution Both sides' moves.
 * @property {Side} side The solver.
 * @property {string} at The path on which a move is asked for.
 * @property {number} step The right moves so far.
 * @property {boolean} [counted] It has had its effect on the level.
 * @property {{path: string, move: string, result: "win" | "draw" | "loss", refutation: string[]}} [wrong] The last wrong move.
 * @property {"solved" | "shown"} [over]
 */

const [EASIEST, HARDEST] = [1, 10];
/** The level settles where about two puzzles in three are solved. */
const [RISE, FALL] = [0.25, 0.5];

/** @param {string} game */
const progressIn = (game) => setting(`puzzles.${game}`, { level: EASIEST, solved: /** @type {number[]} */ ([]), missed: /** @type {number[]} */ ([]) });

/** Only the first result of a puzzle counts. @param {Puzzle} puzzle @param {boolean} isSolved @returns {Puzzle} */
function count(puzzle, isSolved) {
  if (puzzle.counted) return puzzle;
  const progress = progressIn(state.entry.summary.game);
  const { level, solved, missed } = progress.get();
  progress.set({
    level: Math.max(EASIEST, Math.min(HARDEST, level + (isSolved ? RISE : -FALL))),
    solved: isSolved ? [...new Set([...solved, puzzle.index])] : solved,
    missed: isSolved ? missed : [...missed, puzzle.index].slice(-50),
  });
  return { ...puzzle, counted: true };
}

/** A missed puzzle may come again once fifty more have been missed. @param {string} game */
async function serve(game) {
  const { level, solved, missed } = progressIn(game).get();
  const skip = [...solved, ...missed, state.entry?.puzzle?.index ?? []].join(" ").trim();
  /** @type {Puzzle & {view: View}} */
  const { view, ...puzzle } = await ask("puzzle", { game, difficulty: Math.round(level), seed: Math.floor(Math.random() * 1e9), skip });
  await commit({ id: "puzzle", mode: "train", record: view.record, puzzle: { ...puzzle, side: view.side, at: "", step: 0 } }, view);
}

/** Goes on with the last puzzle, or starts one. */
export async function train() {
  const [stored, game] = [read("puzzle"), state.entry?.summary.game];
  const fresh = () => serve(gameOf(game)?.puzzles ? game : state.catalogue.games[0].name);
  await (stored?.puzzle ? resume(stored).catch((error) => (error instanceof Refusal ? fresh() : Promise.reject(error))) : fresh());
}

/** Judges a move, once it is whole, and plays the defence or the refutation. @param {Puzzle} puzzle @param {string} text */
export async function attempt(puzzle, text) {
  const { entry } = state;
  const tried = await edited(entry, { try: text });
  if (tried.pending) return commit(entry, tried);
  const [{ move }, path] = [tried.nodes[tried.node], pathTo(tried, tried.node)];
  const { right, wrong } = await ask("attempt", { game: entry.summary.game, index: puzzle.index, step: puzzle.step, move });
  if (wrong) {
    const { record } = await edited({ record: tried.record, path }, { try: wrong.refutation.join(" ") });
    const answered = await edited({ record, path: [path, ...wrong.refutation.slice(0, 1)].join(" ") });
    return commit({ ...entry, puzzle: { ...count(puzzle, false), wrong: { ...wrong, move, path } } }, answered, tried);
  }
  const played = await edited(entry, { play_main: `${move} ${right.reply ?? ""}` });
  const at = pathTo(played, played.node);
  if (!right.reply) return commit({ ...entry, puzzle: { ...count(puzzle, true), at, over: "solved" } }, played);
  return commit({ ...entry, puzzle: { ...puzzle, at, step: puzzle.step + 1 } }, played, tried);
}

/** @param {Puzzle} puzzle @returns {import("../table/status.js").Status} */
export function puzzleStatus({ goal, side, at, step, wrong, over }) {
  const { path } = state.entry;
  if (wrong && passes(path, wrong.path)) {
    const detail = wrong.refutation.length ? [t("answeredBy", { moves: wrong.refutation.join(" ") })] : [];
    return { title: t(`wrong.${wrong.result}`, { move: wrong.move }), detail, tone: "over lost" };
  }
  if (over) return over === "solved" ? { title: t("solved"), detail: [t(`solved.${goal}`)], tone: "over won" } : { title: t("solution"), detail: [t("stepThrough")] };
  if (path !== at) return { title: t("earlier"), detail: [t("stepOn")] };
  return step ? { title: t("right"), detail: [t("goOn")], tone: "best" } : { title: t("toMove", { side: sideName(side) }), detail: [t(`goal.${goal}`)] };
}

/** @param {string} id @param {(puzzle: Puzzle) => unknown} work */
const onPuzzle = (id, work) => onClick(id, () => enqueue(() => state.entry.puzzle && work(state.entry.puzzle)));

onPuzzle("puzzle-again", ({ at }) => show({ ...state.entry, path: at }));
onPuzzle("puzzle-next", () => serve(state.entry.summary.game));
onPuzzle("puzzle-analyse", () => begin(state.view, { mode: "analyse", open: true }));
onPuzzle("puzzle-show", async (puzzle) => {
  const { record } = await edited({ ...state.entry, path: "" }, { play_main: puzzle.solution.join(" ") });
  const path = puzzle.solution.slice(0, puzzle.at.split(" ").filter(Boolean).length + 1).join(" ");
  await commit({ ...state.entry, puzzle: { ...count(puzzle, false), over: "shown" } }, await edited({ record, path }));
});
$("puzzle-game").addEventListener("change", () => {
  const game = control("puzzle-game").value;
  enqueue(() => serve(game));
});

onUpdate(() => {
  const { puzzle, path, summary: { game } } = state.entry;
  if (!puzzle) return;
  const { level, solved } = progressIn(game).get();
  const games = state.catalogue.games.filter(({ puzzles }) => puzzles);
  redraw($("puzzle-game"), game, () => games.map(({ name }) => html("option", { value: name, selected: name === game }, gameTitle(name))));
  setText($("puzzle-progress"), t("puzzleProgress", { level: Math.round(level), solved: solved.length, count: gameOf(game)?.puzzles ?? 0 }));
  // The theme would give the answer away.
  const facts = [t("difficulty", { difficulty: puzzle.difficulty }), named("phase", puzzle.phase), puzzle.over && named("theme", puzzle.theme)];
  setText($("puzzle-facts"), facts.filter(Boolean).join(" · "));
  const isAstray = !puzzle.over && path !== puzzle.at;
  control("puzzle-again").disabled = !isAstray;
  $("puzzle-again").classList.toggle("primary", isAstray);
  $("puzzle-next").classList.toggle("primary", Boolean(puzzle.over));
  $("puzzle-show").hidden = Boolean(puzzle.over);
  $("puzzle-analyse").hidden = !puzzle.over;
});
