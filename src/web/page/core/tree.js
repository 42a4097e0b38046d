// Finds the way about a view's tree of moves.

/** @import { Side, View } from "./requests.js" */

/** The nodes from the first move to `node`. @param {View} view @param {number} node */
export function lineTo({ nodes }, node) {
  const line = [];
  for (; node > 0; node = nodes[node].parent) line.push(node);
  return line.reverse();
}

/** @param {View} view @param {number} node */
export const pathTo = (view, node) =>
  lineTo(view, node)
    .map((index) => view.nodes[index].move)
    .join(" ");

/** @param {string} path */
export const movesOf = (path) => path.split(" ").filter(Boolean);

/** Whether a node is on the score sheet. @param {View} view @param {number} node */
export const isPlayed = (view, node) => node <= view.summary.plies;

/** The last position on the way to the one on the board that is on the sheet. @param {View} view */
export const lastPlayed = (view) => lineTo(view, view.node).findLast((node) => isPlayed(view, node)) ?? 0;

/** Whether `path` is `start` or goes on from it. @param {string} path @param {string} start */
export const passes = (path, start) => start === "" || `${path} `.startsWith(`${start} `);

/** The move that follows on the same line. The end of the sheet has only variations after it. @param {View} view @param {number} node */
export const nextOf = (view, node) => (node === view.summary.plies ? undefined : view.nodes[node].children.at(0));

/** @param {View} view @param {number} node */
export function endOf(view, node) {
  for (let next = nextOf(view, node); next; next = nextOf(view, node)) node = next;
  return node;
}

/** As in `7… d6`. @param {View} view @param {number} node */
export const numbered = ({ nodes }, node) => `${nodes[node].number.replace("...", "…")} ${nodes[node].move}`;

/** @param {Side} side @returns {Side} */
export const other = (side) => (side ? 0 : 1);
