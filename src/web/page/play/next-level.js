// Suggests the level to play next, from the player's results.

import { $, html, redraw } from "../core/dom.js";
import { entries } from "../core/library.js";
import { onUpdate, state } from "../core/store.js";
import { t } from "../language/language.js";
import { STRONGEST, openNewGame } from "./new-game.js";
import { isOver } from "./turn.js";

/** So many wins or losses in a row at one level suggest the next. */
const STREAK = 2;

/** @param {import("../core/library.js").Stored} entry 1 for the player's win without help, -1 for a loss, or else 0. */
function step({ summary: { result }, opponent, helped }) {
  const [engines, players] = opponent?.side === 0 ? ["1-0", "0-1"] : ["0-1", "1-0"];
  if (result === players && !helped) return 1;
  return result === engines ? -1 : 0;
}

/** @param {number} level */
function suggestion(level) {
  const games = entries().filter(
    ({ summary, opponent, drill }) =>
      opponent?.level === level && !drill && summary.result !== "*" && summary.game === state.view.summary.game,
  );
  const total = games.slice(0, STREAK).reduce((sum, entry) => sum + step(entry), 0);
  const next = level + Math.trunc(total / STREAK);
  if (next === level || next < 0 || next > STRONGEST) return [];
  return [
    html("span", {}, t(next > level ? "levelUp" : "levelDown", { level })),
    html("button", { class: "link", onclick: () => openNewGame({ level: next }) }, t("playLevel", { level: next })),
  ];
}

onUpdate(() => {
  const { id, opponent, drill, summary } = state.entry;
  redraw($("next-level"), [id, summary.result], () =>
    opponent && !drill && isOver() ? suggestion(opponent.level) : [],
  );
});
