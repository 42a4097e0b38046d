// The requests of `web::requests`, which alone knows the rules, and the shapes of its replies.

import { t } from "../language/language.js";
import { exchange } from "../transport.js";

/**
 * @typedef {0 | 1} Side White is 0.
 * @typedef {{kind: "estimate" | "win" | "loss" | "draw" | "won" | "lost" | "table_win" | "table_loss", value?: ?number}} Score
 * @typedef {"forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder"} Verdict
 * @typedef {"win" | "save"} Goal
 * @typedef {Record<string, string>} RuleValues By the rule's name.
 *
 * @typedef {object} Catalogue
 * @property {{name: string, title: string, sides: string[], rules: RuleValues, puzzles: number}[]} games
 * @property {{name: string, label: string, words: string[], range: ?number[]}[]} rules
 * @property {{name: string, goal: Goal}[]} drills
 * @property {?{game: string, rules: RuleValues}} chosen By the command line.
 *
 * @typedef {object} Board
 * @property {string[]} sides What the sides are called.
 * @property {string[]} symbols The sides' letters in a position string.
 * @property {number[]} hands At the start.
 * @property {number} size Files and ranks.
 * @property {number} groups The runs of points in a position string.
 * @property {string[]} points In the order of a position string.
 * @property {string[][]} links
 * @property {boolean} paper It is written in squares, and has no stones to hold.
 * @property {boolean} marks A taken stone may leave a mark.
 *
 * @typedef {object} Summary What a list shows of a game.
 * @property {string} game
 * @property {RuleValues} rules Those that differ from the game's own.
 * @property {Partial<Record<"White" | "Black" | "Event" | "Date" | "Round", string>>} tags
 * @property {string} result
 * @property {number} plies Of the main line.
 *
 * @typedef {object} Finding What a review says of a move. Scores are White's, after the move.
 * @property {Score} score
 * @property {Verdict} verdict
 * @property {boolean} proven
 * @property {?string} better
 * @property {?Score} betterScore
 * @property {?boolean} losing If it lost the game, whether that is proven.
 *
 * @typedef {object} TreeNode A move, or the start of the game.
 * @property {number} parent
 * @property {number[]} children
 * @property {string} move
 * @property {Side} mover
 * @property {string} number
 * @property {string} mark The author's.
 * @property {string} preface The comment before a variation.
 * @property {string} comment The author's.
 * @property {?Finding} finding
 *
 * @typedef {object} View A game, and one position of it.
 * @property {string} record PGN.
 * @property {Summary} summary
 * @property {string[]} remarks What its reader had to say.
 * @property {string[]} description The rules in words.
 * @property {Board} board
 * @property {TreeNode[]} nodes The start, then the main line, then the variations.
 * @property {number} node The one on the board.
 * @property {boolean} declared The players ended the main line by a word.
 * @property {?{winner: ?Side, reason: string}} ending
 * @property {string} pending The start of a turn that has yet to take a stone.
 * @property {string} position As text, with any pending part played.
 * @property {Side} side To move.
 * @property {number[]} hands
 * @property {number} owed The stones that it has to take.
 * @property {string[][]} mills
 * @property {string[]} legal Steps, or else single removals.
 *
 * @typedef {{move: string, score: Score, sequel: string}} Choice The score is the mover's.
 * @typedef {{played: Choice, best: Choice, verdict: Verdict, proven: boolean}} Assessment
 */

/** The request was understood, and the answer is no. */
export class Refusal extends Error {}

/**
 * @param {string} name @param {object} fields @param {Parameters<typeof exchange>[1]} options
 * @returns {AsyncGenerator<any>}
 */
async function* replies(name, fields, options) {
  let answered = false;
  try {
    for await (const reply of exchange({ [name]: fields }, options)) {
      if (reply.refused) throw new Refusal(reply.refused.replace(/^\p{Ll}(?!\d)/u, (/** @type {string} */ first) => first.toUpperCase()));
      answered = true;
      yield reply;
    }
  } catch (error) {
    const isDownload = error instanceof Error && error.name === "DownloadError";
    throw error instanceof Refusal ? error : new Error(t(isDownload ? "noDownload" : "noAnswer"), { cause: error });
  }
  if (!answered) throw new Error(t("noAnswer"));
}

/** @param {AsyncGenerator<any>} answer */
export async function last(answer) {
  let found;
  for await (found of answer);
  return found;
}

/** A request that is answered at once. @param {string} name @param {object} fields @param {Blob} [file] */
export const ask = (name, fields = {}, file) => last(replies(name, fields, { file }));

/** A request for the engine, which `signal` stops. @param {string} name @param {object} fields @param {AbortSignal} [signal] */
export const search = (name, fields, signal) => replies(name, fields, { search: true, signal });

/** House rules as requests and links carry them. @param {RuleValues} rules */
export const rulesText = (rules) => Object.entries(rules).map((rule) => rule.join("=")).join(",");
