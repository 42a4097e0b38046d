// Changes to what is on the board. They wait for the engine's word, and so run one at a time.

import { Refusal, ask, rulesText } from "./api.js";
import { pause } from "./dom.js";
import { find, keep, newId } from "./library.js";
import { notify, reasonOf } from "./notice.js";
import { read, tryWrite, write } from "./storage.js";
import { settings, state, update } from "./store.js";
import { pathTo } from "./tree.js";
import { upgraded } from "./upgrade.js";

/** @import { RuleValues } from "./api.js" */
/** @import { Entry, Mode, Stored } from "./library.js" */
/** @import { Change, NewGame, Sheet, View } from "./requests.js" */

/** A reply that came sooner would be hard to tell from the player's own move. */
export const REPLY_PAUSE = 350;

let queue = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;

/** Runs `work` after all that was asked for before it. @param {() => unknown} work */
export function enqueue(work) {
  waiting++;
  document.body.ariaBusy = "true";
  queue = queue
    .then(work)
    .then(
      () => {},
      (error) => {
        if (error instanceof Refusal) notify(error.message);
        else update({ trouble: reasonOf(error) });
      },
    )
    .finally(() => (document.body.ariaBusy = String(--waiting > 0)));
  return queue;
}

/** This tab's game, and whether a puzzle is shown in its place. @returns {{id?: string, training?: boolean}} */
export const tab = () => ({ id: gameId, ...read("tab", "sessionStorage") });
/** @type {string | undefined} */
let gameId;

/** The game to come back to from a puzzle. */
export const lastGame = () => find(tab().id ?? "") ?? find(settings.get().latest ?? "");

/** Stores an entry as the one on the board. @param {Entry} entry @param {string} before Its record when it was read. */
function store(entry, before) {
  if (entry.puzzle) write("puzzle", entry);
  else entry = keep(entry, before);
  gameId = entry.puzzle ? tab().id : entry.id;
  tryWrite("tab", { id: gameId, training: Boolean(entry.puzzle) }, "sessionStorage");
  if (!entry.puzzle && settings.get().latest !== entry.id) settings.set({ latest: entry.id });
  return entry;
}

/** Changes what is under way in the game, but not its moves. @param {Partial<Entry>} changes */
export const amend = (changes) => update({ entry: store({ ...state.entry, ...changes }, state.entry.record) });

/**
 * Puts an entry on the board as `view` has it, after a glimpse of any position on the way.
 * @param {Omit<Entry, "summary" | "path">} entry @param {View} view @param {View} [glimpse]
 */
export async function commit(entry, view, glimpse) {
  const { record, summary, pending } = view;
  const stored = store({ ...entry, record, summary, pending, path: pathTo(view, view.node) }, entry.record);
  if (glimpse) {
    update({ view: glimpse, held: null });
    await pause(REPLY_PAUSE);
  }
  const stays = entry.id === state.entry?.id && stored.path === state.entry.path;
  update({ entry: stored, view, trouble: null, ...(!stays && { held: null, commenting: false }) });
}

/** @param {{record: string, sheet?: Sheet, path: string}} place @param {Change} [change] */
export const edited = ({ record, sheet, path }, change) => ask("edit", { record, sheet, path, change });

/** Shows an entry, after a change to its lines. @param {Entry} entry @param {Change} [change] */
export const show = async (entry, change) => commit(entry, await edited(entry, change));

/** Shows an entry as it was left, even in the middle of a turn. @param {Stored} stored */
export const resume = async (stored) =>
  show(await upgraded(stored), stored.pending ? { try: stored.pending } : undefined);

/** Adds a game to the list. @param {View} view @param {Partial<Entry> & {mode: Mode}} rest */
export const begin = (view, rest) => commit({ id: newId(), record: view.record, sheet: view.sheet, ...rest }, view);

/** A game of today's, not yet in the list. @param {{game: string, rules: RuleValues}} rules @param {Partial<NewGame>} details */
export function blank({ game, rules }, details = {}) {
  const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
  return ask("new", { game, rules: rulesText(rules), date, ...details });
}

/** @param {(view: View) => number | undefined} choose The node to show, if any. */
export const goTo = (choose) =>
  enqueue(() => {
    const { entry, view } = state;
    const node = entry.draft ? undefined : choose(view);
    return node === undefined || (node === view.node && !view.pending) || show({ ...entry, path: pathTo(view, node) });
  });

/** Goes to a node of the game as it is drawn now, whatever happens to the tree first. @param {number} node */
export function visit(node) {
  const { id } = state.entry;
  const path = pathTo(state.view, node);
  return enqueue(() => state.entry.id === id && show({ ...state.entry, path }));
}

/** Tries moves, or a part of one, from `path`. @param {string} path @param {string} moves */
export const tryMoves = (path, moves) => show({ ...state.entry, path }, { try: moves });

/** Shows the game in a mode. Play goes on from the end of the sheet. @param {Stored} stored @param {Mode} mode */
export async function enter(stored, mode) {
  const entry = await upgraded(stored);
  const path = mode === "play" ? entry.sheet.moves : entry.path;
  await resume({ ...entry, mode, path, retry: null, pending: path === entry.path ? entry.pending : "" });
}
