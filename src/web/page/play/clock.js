// The clocks. The sheet has each side's time after each move, and a stopwatch has the turn under way.

import { all, setText } from "../core/dom.js";
import { setting } from "../core/storage.js";
import { onUpdate, state } from "../core/store.js";
import { isEnginesTurn, isOver } from "./turn.js";

/** @import { Side } from "../core/requests.js" */

const TICK = 200;
const SHORT_OF_TIME = 10_000;

/** What the turn had cost when the page last looked, so that a reload gives no time back. */
const saved = setting("stopwatch", { turn: "", spent: 0 });
/** @type {{id: string, turn: string, spent: number, since: ?number}} */
let watch = { id: "", turn: "", spent: 0, since: null };
let timer = 0;

const spent = () => watch.spent + (watch.since === null ? 0 : performance.now() - watch.since);

/** They start with the first move, and run in Play alone. The engine's runs only while it may think. */
export function isRunning() {
  const {
    view,
    trouble,
    commenting,
    entry: { sheet, mode, draft, opponent },
  } = state;
  if (!sheet.clock || !sheet.moves || mode !== "play" || draft || trouble || isOver()) return false;
  return view.onTurn !== opponent?.side || (isEnginesTurn() && !commenting);
}

/** In milliseconds. @param {Side} side */
export function timeLeft(side) {
  const {
    view,
    entry: {
      sheet: { clock, ending },
    },
  } = state;
  if (!clock) return Infinity;
  if (ending?.reason === "time" && ending.winner !== side) return 0;
  const before = clock.left.findLast((_, ply) => view.nodes[ply + 1]?.mover === side) ?? clock.base;
  return Math.max(0, before - (side === view.onTurn ? spent() : 0));
}

export function drawClocks() {
  for (const face of all(document, ".clock")) {
    const side = face.dataset.side === "0" ? 0 : 1;
    const left = timeLeft(side);
    const seconds = Math.ceil(left / 1000);
    face.hidden = left === Infinity || Boolean(state.entry.draft);
    setText(face, face.hidden ? "" : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
    face.classList.toggle("running", watch.since !== null && side === state.view.onTurn);
    face.classList.toggle("short", left < SHORT_OF_TIME);
  }
}

function tick() {
  saved.set({ turn: watch.turn, spent: spent() });
  drawClocks();
}

/** A turn goes on where it stopped, but one that Undo brings back starts afresh. @param {string} id @param {string} turn */
function spentOn(id, turn) {
  if (turn === watch.turn) return spent();
  const before = saved.get();
  return id !== watch.id && turn === before.turn ? before.spent : 0;
}

onUpdate(() => {
  const { id, sheet } = state.entry;
  const turn = JSON.stringify([id, sheet.moves, sheet.ending?.reason === "time"]);
  const runs = isRunning();
  watch = { id, turn, spent: spentOn(id, turn), since: runs ? performance.now() : null };
  if (!runs) clearInterval(timer);
  timer = runs ? timer || setInterval(tick, TICK) : 0;
});
