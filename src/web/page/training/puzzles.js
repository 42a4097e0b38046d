// Puzzles at the player's level, which rises with each clean solution and falls with each miss.

import { begin, commit, edited, enqueue, resume, show } from "../core/actions.js";
import { Refusal, ask, newSeed } from "../core/api.js";
import { $, control, download, html, onClick, redraw, setText } from "../core/dom.js";
import { gameOf, gameTitle, sideName } from "../core/names.js";
import { read, setting } from "../core/storage.js";
import { onUpdate, state } from "../core/store.js";
import { movesOf, other, passes, pathTo } from "../core/tree.js";
import { named, t } from "../language/language.js";

/** @import { Puzzle } from "../core/library.js" */

const EASIEST = 1;
const HARDEST = 10;
/** The level settles where about two puzzles in three are solved. */
const RISE = 0.25;
const FALL = 0.5;

/** @param {string} game */
const progressIn = (game) =>
  setting(`puzzles.${game}`, {
    level: EASIEST,
    solved: /** @type {number[]} */ ([]),
    missed: /** @type {number[]} */ ([]),
  });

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
  const { view, ...puzzle } = await ask("puzzle", { game, difficulty: Math.round(level), seed: newSeed(), skip });
  await commit(
    {
      id: "puzzle",
      mode: "train",
      record: view.record,
      sheet: view.sheet,
      puzzle: { ...puzzle, side: view.side, at: "", step: 0, misses: [] },
    },
    view,
  );
}

/** Goes on with the last puzzle, or starts one. */
export async function train() {
  const stored = read("puzzle");
  const game = state.entry?.summary.game;
  const fresh = () => serve(gameOf(game)?.puzzles ? game : state.catalogue.games[0].name);
  await (stored?.puzzle
    ? resume(stored).catch((error) => (error instanceof Refusal ? fresh() : Promise.reject(error)))
    : fresh());
}

/** Judges a move, once it is whole, and plays the defence or the refutation. @param {Puzzle} puzzle @param {string} text */
export async function attempt(puzzle, text) {
  const { entry } = state;
  const tried = await edited(entry, { try: text });
  if (tried.pending) return commit(entry, tried);
  const { move } = tried.nodes[tried.node];
  const path = pathTo(tried, tried.node);
  const judged = await ask("attempt", { game: entry.summary.game, index: puzzle.index, step: puzzle.step, move });
  if ("wrong" in judged) {
    const { refutation } = judged.wrong;
    const { record } = await edited({ ...entry, path }, { try: refutation.join(" ") });
    const answered = await edited({ ...entry, record, path: [path, ...refutation.slice(0, 1)].join(" ") });
    const misses = [...puzzle.misses.filter((miss) => miss.path !== path), { ...judged.wrong, move, path }];
    return commit({ ...entry, puzzle: { ...count(puzzle, false), misses } }, answered, tried);
  }
  const { reply } = judged.right;
  const at = reply ? `${path} ${reply}` : path;
  const next = { ...entry, sheet: { ...entry.sheet, moves: at }, path: at };
  if (!reply) return show({ ...next, puzzle: { ...count(puzzle, true), at, over: "solved" } });
  return commit({ ...next, puzzle: { ...puzzle, at, step: puzzle.step + 1 } }, await edited(next), tried);
}

/** It follows from the position on the board. @param {Puzzle} puzzle @returns {import("../core/store.js").Status} */
export function puzzleStatus({ goal, side, at, step, misses, over }) {
  const { path, sheet } = state.entry;
  const miss = misses.find((each) => passes(path, each.path));
  if (miss) {
    const [reply] = miss.refutation;
    const detail = reply ? [t("refutedBy", { side: sideName(other(side)), moves: reply })] : [];
    return { title: t(`wrong.${miss.result}`, { move: miss.move }), detail, tone: "over lost" };
  }
  if (!passes(sheet.moves, path)) return { title: t("triedLine") };
  if (over === "solved" && path === at) return { title: t("solved"), detail: [t(`solved.${goal}`)], tone: "over won" };
  if (over) return { title: t("solution"), detail: [t("stepThrough")] };
  if (path !== at) return { title: t("earlier"), detail: [t("stepOn")] };
  return step
    ? { title: t("right"), detail: [t("goOn")], tone: "best" }
    : { title: t("toMove", { side: sideName(side) }), detail: [t(`goal.${goal}`)] };
}

/** @param {string} id @param {(puzzle: Puzzle) => unknown} work */
const onPuzzle = (id, work) => onClick(id, () => enqueue(() => state.entry.puzzle && work(state.entry.puzzle)));

onPuzzle("puzzle-again", ({ at }) => show({ ...state.entry, path: at }));
onPuzzle("puzzle-next", () => serve(state.entry.summary.game));
onPuzzle("puzzle-analyse", () => begin(state.view, { mode: "analyse" }));
onPuzzle("puzzle-show", (puzzle) => {
  const sheet = { ...state.entry.sheet, moves: puzzle.solution.join(" ") };
  const path = puzzle.solution.slice(0, movesOf(puzzle.at).length + 1).join(" ");
  return show({ ...state.entry, sheet, path, puzzle: { ...count(puzzle, false), over: "shown" } });
});
onPuzzle("worksheet", async () => {
  const { game } = state.entry.summary;
  const difficulty = Math.round(progressIn(game).get().level);
  const { text } = await ask("worksheet", {
    game,
    difficulty,
    seed: newSeed(),
    title: `${gameTitle(game)}: ${t("puzzles")}`,
  });
  download([text], `${game}-puzzles.html`);
});
$("puzzle-game").addEventListener("change", () => {
  const game = control("puzzle-game").value;
  enqueue(() => serve(game));
});

onUpdate(() => {
  const {
    puzzle,
    path,
    summary: { game },
  } = state.entry;
  if (!puzzle) return;
  const { level, solved } = progressIn(game).get();
  const games = state.catalogue.games.filter(({ puzzles }) => puzzles);
  redraw($("puzzle-game"), game, () =>
    games.map(({ name }) => html("option", { value: name, selected: name === game }, gameTitle(name))),
  );
  setText(
    $("puzzle-progress"),
    t("puzzleProgress", { level: Math.round(level), solved: solved.length, count: gameOf(game)?.puzzles ?? 0 }),
  );
  // The theme would give the answer away.
  const facts = [
    t("difficulty", { difficulty: puzzle.difficulty }),
    named("phase", puzzle.phase),
    puzzle.over && named("theme", puzzle.theme),
  ];
  setText($("puzzle-facts"), facts.filter(Boolean).join(" · "));
  const isAstray = !puzzle.over && path !== puzzle.at;
  control("puzzle-again").disabled = !isAstray;
  $("puzzle-again").classList.toggle("primary", isAstray);
  $("puzzle-next").classList.toggle("primary", Boolean(puzzle.over));
  $("puzzle-show").hidden = Boolean(puzzle.over);
  $("puzzle-analyse").hidden = !puzzle.over;
});
