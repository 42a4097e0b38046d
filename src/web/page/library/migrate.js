// Brings the one game that version 1 stored into the list.

import { edited } from "../core/actions.js";
import { Refusal } from "../core/api.js";
import { keep, newId } from "../core/library.js";
import { isFull } from "../core/storage.js";
import { pathTo } from "../core/tree.js";

/** @import { View } from "../core/requests.js" */
/** @import { Entry, Mode, Opponent } from "../core/library.js" */

/**
 * @typedef {object} Version1
 * @property {string} record The line on the board.
 * @property {number} ply
 * @property {Mode} mode
 * @property {?Opponent} opponent
 * @property {?{record: string}} home The game itself, while another line is tried.
 * @property {?{record: string, annotated: string}} review
 */

const KEY = "moara";

/** @param {string} record */
const viewOf = (record) => edited({ record, path: "" });

/** @param {View} view @param {Partial<Entry> & {mode: Mode}} rest */
const add = ({ record, sheet, summary }, rest) =>
  keep({ id: newId(), record, sheet, summary, path: "", ...rest }, record);

/** The line being tried becomes a variation. A review of some other line becomes a game. @param {Version1} old */
async function convert({ record, ply, mode, opponent, home, review }) {
  const line = await viewOf(record);
  const game = home?.record ?? record;
  const isReviewed = review?.record === game;
  if (review && !isReviewed) add(await viewOf(review.annotated), { mode: "review" });
  const view = await edited(
    { record: isReviewed ? review.annotated : game, path: "" },
    home ? { try: line.sheet.moves } : undefined,
  );
  return add(view, { mode, opponent, path: pathTo(line, Math.min(ply, line.summary.plies)) });
}

/** @param {import("../core/storage.js").Area} area */
function stored(area) {
  try {
    const text = window[area].getItem(KEY) ?? "";
    const { version, record } = JSON.parse(text);
    return version === 1 && typeof record === "string" ? text : null;
  } catch {
    return null;
  }
}

/** Gives the game that this tab would have shown. What cannot be read or stored is left where it is. */
export async function migrate() {
  /** @type {Map<string, Entry>} */
  const converted = new Map();
  let shown = null;
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const text = stored(area);
    if (!text) continue;
    try {
      shown = converted.get(text) ?? (await convert(JSON.parse(text)));
      converted.set(text, shown);
      if (!isFull()) window[area].removeItem(KEY);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return shown;
}
