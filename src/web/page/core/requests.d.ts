// Generated from src/web/requests by `cargo test --lib typescript`.

export type Action = { "catalogue": Record<symbol, never> } | { "new": NewGame } | { "open": Open } | { "edit": Edit } | { "puzzle": NextPuzzle } | { "attempt": Attempt } | { "drill": Drill } | { "move": EngineMove } | { "analyse": Analyse } | { "review": Review } | { "judge": Judge } | { "advise": Advise } | { "explain": Explain } | { "diagram": Draw } | { "worksheet": Worksheet } | { "trace": Trace };

/**
 * For the side to move.
 */
export type Advice = { move: string, score: Score,
/**
 * The share of a point to expect.
 */
chances: number, };

/**
 * Finds the best move at full strength.
 */
export type Advise = { record: string, path: string, movetime: number, };

export type Analyse = { record: string, path: string, };

/**
 * The exact values come first, and then the best lines at each depth.
 */
export type Analysis = { values: Array<Valued>, } | { traps: { [key in string]: Trap }, } | { depth: number, lines: Array<BestLine>, } | { warning: string, };

/**
 * What each request is answered with, by its name.
 */
export type Answers = { catalogue: Catalogue, new: View, open: Opened, edit: View, puzzle: Posed, attempt: Judged, drill: View, move: Valued, analyse: Analysis, review: Assessed, judge: Assessed, advise: Advice, explain: Explanation, diagram: Document, worksheet: Document, trace: Traced, };

/**
 * An [`Assessment`] with its moves as text.
 */
export type Assessed = { played: Chosen, best: Chosen,
/**
 * The share of a point that White can expect after the move.
 */
chances: number, verdict: Verdict, proven: boolean, };

/**
 * Judges a move that follows `step` right ones.
 */
export type Attempt = { game: string, index: number, step: number, move: string, };

export type BestLine = { score: Score,
/**
 * The share of a point that the side to move can expect.
 */
chances: number, moves: Array<string>, };

export type Board = {
/**
 * What the sides are called.
 */
sides: [string, string],
/**
 * The sides' letters in a position string.
 */
symbols: [string, string],
/**
 * At the start.
 */
hands: [number, number],
/**
 * Files and ranks.
 */
size: number,
/**
 * The runs of points in a position string.
 */
groups: number,
/**
 * In the order of a position string.
 */
points: Array<string>, links: Array<[string, string]>,
/**
 * It is written in squares, and has no stones to hold.
 */
paper: boolean,
/**
 * A taken stone may leave a mark.
 */
marks: boolean, };

export type Catalogue = { games: Array<GameEntry>, rules: Array<RuleEntry>, drills: Array<DrillEntry>,
/**
 * By the command line.
 */
chosen: Choice | null, };

/**
 * A refusal's kind, which the page words in its own language.
 */
export type Cause = { "kind": "bad_request" } | { "kind": "unknown_game" } | { "kind": "unknown_rule" } | { "kind": "bad_rule_value", rules: Array<string>, } | { "kind": "rules_conflict", rules: Array<string>, } | { "kind": "stone_count", total: number, most: number, } | { "kind": "both_below_three" } | { "kind": "line_already" } | { "kind": "counts_off" } | { "kind": "marks_after_placing" } | { "kind": "bad_position" } | { "kind": "unreadable_move", text: string, } | { "kind": "occupied", text: string, } | { "kind": "capture_missing", text: string, } | { "kind": "protected", text: string, } | { "kind": "game_over", text: string, } | { "kind": "illegal_move", text: string, } | { "kind": "bad_record", line: number, } | { "kind": "no_game" } | { "kind": "no_moves" } | { "kind": "game_too_large" } | { "kind": "no_tables" };

export type Change = { "try": string } | "promote" | "delete" | { "comment": { path: string, preface: string, text: string, } } | { "review": Array<Assessed> };

/**
 * A game, and the rules that differ from its own.
 */
export type Choice = { game: string, rules: { [key in string]: string }, };

export type Chosen = { move: string,
/**
 * The mover's.
 */
score: Score, sequel: string, };

/**
 * All times are in milliseconds.
 */
export type Clock = { base: number, increment: number,
/**
 * What each move left on its mover's clock.
 */
left: Array<number>, };

export type Document = { text: string, };

/**
 * Draws a position as SVG.
 */
export type Draw = { record: string, path: string, caption: string, };

/**
 * Starts a drill, as a game with this `Event` tag.
 */
export type Drill = { name: string, seed: number, event: string | null, };

export type DrillEntry = { name: string, goal: "win" | "save", };

/**
 * Shows a position, after any change that is made there.
 */
export type Edit = { record: string,
/**
 * Without one, the record's main line was played.
 */
sheet?: Sheet, path: string, change?: Change, };

export type Effect = { "kind": "taken_from_hand", side: Side, } | { "kind": "moves_again", side: Side, } | { "kind": "mill_counts_later" } | { "kind": "mill_takes_nothing" } | { "kind": "mills_counted" } | { "kind": "full_board" } | { "kind": "swing_ban", from: string, to: string, };

export type EndReason = "too_few_stones" | "blocked" | "line" | "full_board" | "repetition" | "move_limit" | "resignation" | "agreement" | "time" | "record";

export type Ending = { winner: Side | null, reason: EndReason, };

export type EngineMove = { record: string, path: string, level: number, movetime: number, seed: number, };

/**
 * Says why the last move of a path is worse than `better`, or without that why it is good.
 */
export type Explain = { record: string, path: string, better?: string, };

export type Explanation = {
/**
 * None, where none can be shown.
 */
reason: MoveReason | null, };

/**
 * What a review says of a move. Scores and chances are White's.
 */
export type Finding = { score: Score,
/**
 * The share of a point to expect.
 */
chances: number,
/**
 * With the best move in its place.
 */
bestChances: number, verdict: Verdict, proven: boolean, better: string | null, betterScore: Score | null,
/**
 * If it lost the game, whether that is proven.
 */
losing: boolean | null, };

export type Found = { record: string, sheet: Sheet, summary: Summary, remarks: Array<string>, } | Refusal;

export type GameEntry = { name: string, title: string, sides: [string, string],
/**
 * The game's own value of each rule that bears on it.
 */
rules: { [key in string]: string }, puzzles: number, };

/**
 * Judges the last move of a path.
 */
export type Judge = { record: string, path: string, movetime: number, };

export type Judged = { "right": { reply: string | null, } } | { "wrong": { result: "win" | "draw" | "loss", refutation: Array<string>, } };

/**
 * A move, or the start of the game.
 */
export type MoveNode = { parent: number, children: Array<number>, move: string, mover: Side, number: string,
/**
 * The author's glyphs, to follow the move.
 */
mark: string,
/**
 * The author's words before a variation.
 */
preface: string, comment: string,
/**
 * The mover's time, as the record gives it.
 */
clock: string | null, finding: Finding | null, };

/**
 * Why a move is good or bad.
 */
export type MoveReason = { "kind": "achieves", tactic: Tactic, } | { "kind": "prevents", threat: string, tactic: Tactic, } | { "kind": "allows", reply: string, tactic: Tactic, } | { "kind": "misses", better: string, tactic: Tactic, } | { "kind": "leaves_mill_open", point: string, } | { "kind": "out_of_time" } | { "kind": "scatters", slides: number, better: string, better_slides: number, } | { "kind": "cramps", slides: [number, number], better: string, better_slides: [number, number], };

export type NewGame = { game: string, rules?: string, position?: string, event?: string, date?: string, sheet?: Sheet, };

/**
 * Chooses a puzzle near a difficulty. `skip` lists those to leave out, while others are left.
 */
export type NextPuzzle = { game: string, difficulty: number, seed: number, skip: string, };

/**
 * Reads the file that follows the request. The rules hold where its tags name none.
 */
export type Open = { game: string, rules?: string, };

export type Opened = { games: Array<Found>,
/**
 * The file has more games than were read.
 */
more: boolean, };

export type Posed = { index: number, goal: "win" | "save", theme: string, phase: string, difficulty: number, solution: Array<string>, view: View, };

/**
 * The reply to a request that is refused.
 */
export type Refusal = {
/**
 * The reason in English.
 */
refused: string, cause: Cause, };

/**
 * Judges the main line, all but its first `from` moves.
 */
export type Review = { record: string, movetime: number, from: number, };

export type RuleEntry = { name: string, label: string, words: Array<string>, range: [number, number] | null, };

/**
 * What is known of a position, for the side to move. A greater score is a better one.
 *
 * It serializes as `{"kind": "table_win", "value": 25}`, with no `value` where it has none.
 */
export type Score = { "kind": "estimate", "value": number } | { "kind": "win", "value": number } | { "kind": "loss", "value": number } | { "kind": "draw" } | { "kind": "cursed_win" } | { "kind": "blessed_loss" } | { "kind": "won" } | { "kind": "lost" } | { "kind": "table_win", "value": number | null } | { "kind": "table_loss", "value": number | null };

export type Sheet = {
/**
 * A path.
 */
moves: string,
/**
 * An ending that the moves do not show.
 */
ending: Ending | null, names: [string | null, string | null], clock: Clock | null, };

/**
 * White is 0.
 */
export type Side = 0 | 1;

/**
 * What a list shows of a game.
 */
export type Summary = { tags: { [key in string]: string }, result: string,
/**
 * On the sheet.
 */
plies: number, game: string, rules: { [key in string]: string }, };

/**
 * What a move does. `moves` counts those of its own side, itself included.
 */
export type Tactic = { "kind": "win", moves: number, } | { "kind": "blockade", moves: number, } | { "kind": "mill", point: string, } | { "kind": "double_mill", points: [string, string], } | { "kind": "double_threat", points: [string, string], } | { "kind": "wins_stone", moves: number, } | { "kind": "decisive_stone", moves: number, } | { "kind": "repetition" } | { "kind": "move_limit" };

export type Trace = { record: string, path: string, depth: number, method: string, };

export type Traced = {
/**
 * In the order in which the search came to them.
 */
visits: Array<Visit>, complete: boolean,
/**
 * The positions that each method visits, unless they pass the limit.
 */
counts: [[string, number | null], [string, number | null], [string, number | null]], countLimit: number, };

/**
 * How dangerous a drawing move is to answer.
 */
export type Trap = {
/**
 * The replies that lose.
 */
losing: number,
/**
 * All the legal replies.
 */
replies: number,
/**
 * How hard it is to meet: the percentage of some short searches that choose a losing reply.
 */
difficulty: number, };

/**
 * A move, and what is known of it for the side that plays it.
 */
export type Valued = { move: string, score: Score | null, };

/**
 * How a move compares with the best one.
 */
export type Verdict = "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/**
 * A game, and the position of it that is on the board.
 */
export type View = {
/**
 * PGN, with all the lines, comments and review.
 */
record: string, sheet: Sheet, summary: Summary,
/**
 * What the record's reader had to say.
 */
remarks: Array<string>,
/**
 * The rules in words.
 */
description: Array<string>, board: Board,
/**
 * The first position, as text.
 */
start: string,
/**
 * The start, then the sheet's moves, then the other lines.
 */
nodes: Array<MoveNode>,
/**
 * The one on the board.
 */
node: number,
/**
 * The side to move at the end of the sheet.
 */
onTurn: Side, ending: Ending | null, effects: Array<Effect>,
/**
 * The start of a turn that has yet to take a stone. The fields below have it played.
 */
pending: string, position: string, side: Side, hands: [number, number],
/**
 * The stones that the side to move has to take.
 */
owed: number, mills: Array<[string, string, string]>,
/**
 * Steps, or else single removals.
 */
legal: Array<string>, };

export type Visit = { parent: number, children: Array<number>, move: string | null, position: string, side: Side,
/**
 * What White is already sure of.
 */
alpha: Score | null,
/**
 * What Black can already hold White to.
 */
beta: Score | null,
/**
 * None if the search stopped first.
 */
value: Score | null, bound: "exact" | "at_least" | "at_most",
/**
 * The moves that were never tried.
 */
cutOff: Array<string>, };

/**
 * Sets out different puzzles near a difficulty, as HTML.
 */
export type Worksheet = { game: string, difficulty: number, seed: number, title: string, };
