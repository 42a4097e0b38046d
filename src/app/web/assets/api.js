// Calls the server, which alone knows the rules.

/**
 * @typedef {0 | 1} Side White is 0.
 *
 * @typedef {object} Game A kind of game, and its board.
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string[]} sides What the sides are called.
 * @property {string[]} symbols The sides' letters in a position string.
 * @property {number[]} hands At the start.
 * @property {number} size Files and ranks.
 * @property {number} groupSize The points between two slashes of a position string.
 * @property {{name: string, file: number, rank: number}[]} points In the order of a position string.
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
 * @property {(Move & {mills: string[][]})[]} legal Each with the mills that it closes.
 */

/** The server understood the request, and said no. */
export class Refusal extends Error {}

async function post(route, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${route}`, request).catch(() => {
    throw new Error("The server does not answer. Is moara serve still running?");
  });
  if (response.ok) return response;
  const reason = await response.text();
  throw new Refusal(reason.charAt(0).toUpperCase() + reason.slice(1));
}

/** @param {string} route @param {object | Blob} body @returns {Promise<any>} */
export const call = async (route, body = {}) => (await post(route, body)).json();

/**
 * The lines of an answer, as they come. Aborting hangs up, which stops the work on the server.
 * @param {string} route @param {object} body @param {AbortSignal} signal @returns {AsyncGenerator<string>}
 */
export async function* stream(route, body, signal) {
  const reader = (await post(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield line;
    }
  }
}
