// Finds the way about a view's tree of moves, and reads the text of moves and positions.

/** @import { Board, Side, View } from "./api.js" */

/** The nodes from the first move to `node`. @param {View} view @param {number} node */
export function lineTo({ nodes }, node) {
  const line = [];
  for (; node > 0; node = nodes[node].parent) line.push(node);
  return line.reverse();
}

/** @param {View} view @param {number} node */
export const pathTo = (view, node) => lineTo(view, node).map((index) => view.nodes[index].move).join(" ");

/** @param {View} view @param {number} node */
export const isMain = (view, node) => node <= view.summary.plies;

/** @param {View} view */
export const mainPath = (view) => pathTo(view, view.summary.plies);

/** Whether `path` is `start` or goes on from it. @param {string} path @param {string} start */
export const passes = (path, start) => start === "" || `${path} `.startsWith(`${start} `);

/** The move that follows on the same line. The end of the main line has only variations after it. @param {View} view @param {number} node */
export const nextOf = (view, node) => (node === view.summary.plies ? undefined : view.nodes[node].children.at(0));

/** @param {View} view @param {number} node */
export function endOf(view, node) {
  for (let next = nextOf(view, node); next; next = nextOf(view, node)) node = next;
  return node;
}

/** As in `7… d6`. @param {View} view @param {number} node */
export const numbered = ({ nodes }, node) => `${nodes[node].number.replace("...", "…")} ${nodes[node].move}`;

/** The points of a move, or of a part of one. @param {string} move */
export function pointsOf(move) {
  const [step, ...taken] = move.split("x");
  const [to, from] = step.split("-").reverse();
  return { from: from ?? null, to: to || null, taken };
}

/** Whether a move has all the parts of `start`, its captures in any order. @param {string} move @param {string} start */
export function begins(move, start) {
  const [whole, part] = [pointsOf(move), pointsOf(start)];
  return whole.from === part.from && whole.to === part.to && part.taken.every((point) => whole.taken.includes(point));
}

/** The stones and the marks of a position string, each with its owner. @param {Board} board @param {string} position */
export function occupants({ points, symbols }, position) {
  /** @type {{stones: Record<string, Side>, marks: Record<string, Side>}} */
  const found = { stones: {}, marks: {} };
  [...position.split(" ")[0].replaceAll("/", "")].forEach((cell, index) => {
    const owner = symbols.indexOf(cell.toUpperCase());
    if (owner >= 0) found[symbols.includes(cell) ? "stones" : "marks"][points[index]] = owner ? 1 : 0;
  });
  return found;
}

/** @param {Side} side @returns {Side} */
export const other = (side) => (side ? 0 : 1);
