// Endgame drills: games from solved positions, against exact defence.

import { begin, enqueue } from "../core/actions.js";
import { newSeed, search } from "../core/api.js";
import { $, html, onClick, redraw } from "../core/dom.js";
import { keepRunning, lookUp } from "../core/job.js";
import { outcomeOf } from "../core/score.js";
import { setting } from "../core/storage.js";
import { hereKey, onUpdate, state, update } from "../core/store.js";
import { other } from "../core/tree.js";
import { t } from "../language/language.js";
import { isLive, isPlayersTurn } from "../play/turn.js";

/** @typedef {"win" | "save"} Goal */

/** The player's moves after which a draw counts as held. */
const MOVES_TO_HOLD = 15;
/** The tables answer at once. */
const MOVETIME = 100;

/** The games in which each drill was passed. */
const passed = setting("drills", /** @type {Record<string, string[]>} */ ({}));

/** As in "Win with 4 against 3". @param {{name: string, goal: Goal}} drill */
function title({ name, goal }) {
  const [own, enemy] = name.match(/\d+/g) ?? [];
  return t(`drill.${goal}`, { own: own ?? "", enemy });
}

/** A drill whose position is being looked for, and the board on which it was asked for. @type {?{name: string, goal: Goal, id: string}} */
let asked = null;

/** @param {{name: string, goal: Goal}} drill */
function start(drill) {
  asked = { ...drill, id: state.entry.id };
  update();
}

/** Some kinds of position are rare and take a while, so the page goes on meanwhile. @param {AbortSignal} signal */
async function find(signal) {
  if (!asked) return;
  const { name, goal } = asked;
  const seed = newSeed();
  const view = await search("drill", { name, seed, event: title(asked) }, signal);
  /** @type {import("../core/library.js").Opponent} */
  const opponent = { side: other(view.side), level: 20, movetime: 300, seed };
  await enqueue(() => signal.aborted || begin(view, { mode: "play", drill: { name, goal }, opponent }));
}

keepRunning(() => (asked = asked?.id === state.entry.id ? asked : null), find);

/** @returns {?import("../core/store.js").Status} */
export const searchStatus = () =>
  asked && !state.trouble ? { title: title(asked), detail: [t("findingPosition")] } : null;

/** The exact value of the position on the board, on the player's turn. */
const value = lookUp(
  () => state.entry.drill && isPlayersTurn() && hereKey(),
  async (signal) => {
    const { record, path } = state.entry;
    return outcomeOf((await search("advise", { record, path, movetime: MOVETIME }, signal)).score);
  },
);

/** It follows from the position alone. @returns {?("spoiled" | "passed" | "open" | "unknown")} */
function standing() {
  const {
    view: { ending },
    entry: { drill, opponent },
  } = state;
  if (!drill || !isLive() || !(ending || isPlayersTurn())) return null;
  const result = ending && (ending.winner === null ? "draw" : ending.winner === opponent?.side ? "loss" : "win");
  const outcome = result ?? value();
  if (!outcome) return "unknown";
  if (drill.goal === "win" ? outcome !== "win" : outcome === "loss") return "spoiled";
  return ending || (drill.goal === "save" && movesLeft() <= 0) ? "passed" : "open";
}

const movesLeft = () => MOVES_TO_HOLD - Math.floor(state.view.summary.plies / 2);

/** @returns {?import("../core/store.js").Status} */
export function drillStatus() {
  const { drill } = state.entry;
  const now = standing();
  if (!drill || !now || state.held) return null;
  if (now === "unknown") return { title: title(drill) };
  if (now === "spoiled") return { title: t(`spoiled.${drill.goal}`), detail: [t("undoAndRetry")], tone: "over lost" };
  if (now === "passed") return { title: t("held"), tone: "over won" };
  return { title: title(drill), detail: [drill.goal === "win" ? t("exactDefence") : t("holdFor", { n: movesLeft() })] };
}

onClick("drill-again", () => state.entry.drill && start(state.entry.drill));

onUpdate(() => {
  const { drill, id, mode } = state.entry;
  const counts = passed.get();
  if (drill && standing() === "passed" && !counts[drill.name]?.includes(id))
    passed.set({ [drill.name]: [...(counts[drill.name] ?? []), id] });
  $("drill-again").hidden = !drill;
  if (mode !== "train") return;
  redraw($("drills"), counts, () =>
    state.catalogue.drills.map((each) =>
      html(
        "button",
        { "data-drill": each.name, onclick: () => start(each) },
        title(each),
        counts[each.name] ? html("b", {}, ` ✓${counts[each.name].length}`) : "",
      ),
    ),
  );
});
