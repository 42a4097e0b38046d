// Calls the server, which alone knows the rules.

import { exchange } from "./transport.js";

/**
 * @typedef {0 | 1} Side White is 0.
 *
 * @typedef {object} Game A kind of game, and its board.
 * @property {string} name
 * @property {string} title
 * @property {string[]} sides What the sides are called.
 * @property {string[]} symbols The sides' letters in a position string.
 * @property {number[]} hands At the start.
 * @property {number} size Files and ranks.
 * @property {number} groups The runs of points in a position string.
 * @property {string[]} points In the order of a position string.
 * @property {string[][]} links
 *
 * @typedef {{text: string, from: ?string, to: string, capture: ?string}} Move
 *
 * @typedef {object} View A record, and its position after `ply` moves.
 * @property {string} record PGN.
 * @property {string} game
 * @property {(?string)[]} names
 * @property {string[]} comments Before the first move.
 * @property {{move: Move, number: string, mark: ?string, comments: string[]}[]} turns
 * @property {?{result: string, text: string}} ending
 * @property {number} ply
 * @property {string} position
 * @property {Side} side To move.
 * @property {Record<string, Side>} stones
 * @property {number[]} hands
 * @property {string[][]} mills
 * @property {Move[]} legal
 */

/** The server understood the request, and said no. */
export class Refusal extends Error {}

/** @param {string} name @param {object} fields @param {{file?: Blob, search?: string, signal?: AbortSignal}} options */
export async function* stream(name, fields, options) {
  try {
    for await (const reply of exchange({ [name]: fields }, options)) {
      if (reply.refused) throw new Refusal(reply.refused.charAt(0).toUpperCase() + reply.refused.slice(1));
      yield reply;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Error("The server does not answer. Is moara serve still running?");
  }
}

/** @param {string} name @param {object} fields @param {Blob} [file] @returns {Promise<any>} */
export async function call(name, fields = {}, file) {
  const [reply] = await Array.fromAsync(stream(name, fields, { file }));
  if (!reply.turns) return reply;
  const turns = reply.turns.map((turn) => ({ ...turn, move: split(turn.text) }));
  return { ...reply, turns, legal: reply.legal.map(split), ending: reply.ending && { result: reply.ending[0], text: reply.ending[1] } };
}

function split(text) {
  const [, from = null, to, capture = null] = text.match(/^(?:(..)-)?(..)(?:x(..))?$/);
  return { text, from, to, capture };
}
