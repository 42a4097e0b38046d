// Words in English for the rules, and for the engine's typed reasons and refusals.

export const words = {
  // The rules in brief
  "brief.mill": "Three in a row is a mill, and takes an enemy stone.",
  "brief.hand": "While you place, it takes from the opponent's hand.",
  "brief.hand-and-again": "While you place, it takes from the opponent's hand, and you move again.",
  "brief.mark": "While you place, the point that it frees stays blocked.",
  "brief.count": "While you place it takes nothing: the mills are counted when the placing ends.",
  "brief.fly": "With three stones left you may fly anywhere.",
  "brief.win": "You win when the opponent has two stones, or no move.",

  // What the rules do by themselves
  "effect.taken_from_hand": "The mill took a stone from {side}'s hand.",
  "effect.moves_again": "{side} moves again.",
  "effect.mill_counts_later": "The mill is counted when the placing ends.",
  "effect.mill_takes_nothing": "By these rules that mill takes nothing.",
  "effect.mills_counted": "The placing is over, and the count of the mills says who removes.",
  "effect.full_board": "The board is full, so a stone must go.",
  "effect.swing_ban": "{from} has just closed a mill, and may not swing straight back to {to}.",

  // Why a move is good or bad
  "why.achieves": "It {tactic}.",
  "why.prevents": "It stops {threat}, which {tactic}.",
  "why.allows": "It allows {reply}, which {tactic}.",
  "why.misses": "It misses {better}, which {tactic}.",
  "why.leaves_mill_open": "It leaves the opponent's mill on {point} open.",
  "why.out_of_time": "The win now takes too long: the move limit comes first.",
  "why.scatters":
    "It leaves its side's stones {slides} slides from a mill, where {better} leaves them {better_slides}.",
  "why.cramps":
    "It gives up room: its side has {own} free slides to the opponent's {other}, where {better} leaves {betterOwn} to {betterOther}.",
  "tactic.decisive_stone": {
    one: "wins a stone, and with it the game",
    other: "wins a stone within {n} moves, and with it the game",
  },
  "tactic.win": { one: "wins the game", other: "forces a win within {n} moves" },
  "tactic.blockade": { one: "leaves the other side no move", other: "forces a blockade within {n} moves" },
  "tactic.mill": "closes a mill on {point}",
  "tactic.double_mill": "sets up a double mill between {a} and {b}",
  "tactic.double_threat": "threatens mills on both {a} and {b}",
  "tactic.wins_stone": "wins a stone by force within {n} moves",
  "tactic.repetition": "draws by repetition",
  "tactic.move_limit": "draws by the move limit",

  // Refusals. `detail` is the engine's own English
  "refusal.bad_request": "The engine refuses: {detail}",
  "refusal.busy": "The engine is busy with searches for other tabs.",
  "refusal.unknown_game": "No game has that name: {detail}",
  "refusal.unknown_rule": "No house rule has that name: {detail}",
  "refusal.bad_rule_value": '"{rules}" cannot have that value.',
  "refusal.rules_conflict": "These house rules do not go together, or with this game: {rules}.",
  "refusal.stone_count": "A side plays with {most} stones, but one has {total}, counting its hand.",
  "refusal.both_below_three": "Both sides have fewer than three stones.",
  "refusal.line_already": "The side to move has three in a row already.",
  "refusal.counts_off": "X moves first and the sides take turns, so the counts are off.",
  "refusal.marks_after_placing": "Points are blocked only while stones are in hand.",
  "refusal.bad_position": "This is no position of this game: {detail}",
  "refusal.unreadable_move": '"{text}" is no move on this board. A move looks like d6, d6xb4 or d6-d5.',
  "refusal.occupied": "{text} cannot be played: the point is occupied.",
  "refusal.capture_missing": "{text} must also take a stone.",
  "refusal.protected": "{text} takes a stone that stands in a mill.",
  "refusal.game_over": "The game is over before {text}.",
  "refusal.illegal_move": "The rules forbid {text} here: {detail}",
  "refusal.bad_record": "Line {line} cannot be read: {detail}",
  "refusal.no_game": "There is no game in it.",
  "refusal.no_moves": "It has no moves.",
  "refusal.game_too_large": "The game would be too large to store.",
  "refusal.no_tables": "The endgame tables are not at hand.",
};
