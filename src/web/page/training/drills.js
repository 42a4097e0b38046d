// Endgame drills: games from solved positions, against exact defence.

import { begin, enqueue } from "../core/actions.js";
import { last, search } from "../core/api.js";
import { $, html, onClick, redraw } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { t } from "../language/language.js";
import { outcomeOf } from "../core/score.js";
import { setting } from "../core/storage.js";
import { onUpdate, state, update } from "../core/store.js";
import { lineTo, other, passes } from "../core/tree.js";

/** @import { Goal, Score, View } from "../core/api.js" */

/** The player's moves after which a draw counts as held. */
const MOVES_TO_HOLD = 15;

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
  const [{ name, goal }, seed] = [asked, 1 + Math.floor(Math.random() * 1e9)];
  /** @type {View} */
  const view = await last(search("drill", { name, seed, event: title(asked) }, signal));
  /** @type {import("../core/library.js").Opponent} */
  const opponent = { side: other(view.side), level: 20, movetime: 300, seed };
  await enqueue(() => signal.aborted || begin(view, { mode: "play", drill: { name, goal }, opponent }));
}

keepRunning(() => (asked = asked?.id === state.entry.id ? asked : null), find);

/** @returns {?import("../table/status.js").Status} */
export const searchStatus = () => (asked && !state.trouble ? { title: title(asked), detail: [t("findingPosition")] } : null);

/** The defence knows from its own score when the player has gone wrong. @param {Score} score */
export function judgeDrill(score) {
  const { drill, path } = state.entry;
  if (!drill || (drill.spoiled && passes(path, drill.spoiled))) return {};
  const isSpoiled = drill.goal === "win" ? outcomeOf(score) !== "loss" : outcomeOf(score) === "win";
  return { drill: { ...drill, spoiled: isSpoiled ? path : null } };
}

/** @returns {?("spoiled" | "passed" | "open")} */
function standing() {
  const { view, entry: { drill, path, mode, opponent } } = state;
  if (!drill || mode !== "play" || (view.side === opponent?.side && !view.ending)) return null;
  if (view.ending) return view.ending.winner === opponent?.side || (drill.goal === "win" && view.ending.winner === null) ? "spoiled" : "passed";
  if (drill.spoiled && passes(path, drill.spoiled)) return "spoiled";
  return drill.goal === "save" && movesLeft() <= 0 ? "passed" : "open";
}

const movesLeft = () => MOVES_TO_HOLD - Math.floor(lineTo(state.view, state.view.node).length / 2);

/** @returns {?import("../table/status.js").Status} */
export function drillStatus() {
  const [{ drill }, now] = [state.entry, standing()];
  if (!drill || !now || state.held) return null;
  if (now === "spoiled") return { title: t(`spoiled.${drill.goal}`), detail: [t("undoAndRetry")], tone: "over lost" };
  if (now === "passed") return { title: t("held"), tone: "over won" };
  return { title: title(drill), detail: [drill.goal === "win" ? t("exactDefence") : t("holdFor", { n: movesLeft() })] };
}

onClick("drill-again", () => state.entry.drill && start(state.entry.drill));

onUpdate(() => {
  const { drill, id, mode } = state.entry;
  const counts = passed.get();
  if (drill && standing() === "passed" && !counts[drill.name]?.includes(id)) passed.set({ [drill.name]: [...(counts[drill.name] ?? []), id] });
  $("drill-again").hidden = !drill;
  if (mode !== "train") return;
  redraw($("drills"), counts, () => state.catalogue.drills.map((each) =>
    html("button", { "data-drill": each.name, onclick: () => start(each) }, title(each),
      counts[each.name] ? html("b", {}, ` ✓${counts[each.name].length}`) : "")));
});
