// Starts the page, and switches between its modes.

import { enter } from "./actions.js";
import { Refusal, call } from "./api.js";
import { $, complain } from "./dom.js";
import { startUnasked } from "./new-game.js";
import { load, onUpdate, state, update } from "./store.js";

// These draw themselves after each update, in this order. The jobs come first, because stopping
// one clears its results.
import "./play.js";
import "./analysis.js";
import "./review.js";
import "./board.js";
import "./table.js";
import "./moves.js";
import "./records.js";

const tabs = [...$("tabs").children];

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => tab.dataset.mode === state.mode || enter(tab.dataset.mode));
  tab.addEventListener("keydown", (event) => {
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!shift) return;
    event.preventDefault();
    const next = tabs.at((index + shift) % tabs.length);
    next.focus();
    next.click();
  });
  // After a click the arrow keys should step through the game, and not through the tabs.
  tab.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement?.blur();
  });
});

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

function drawMode() {
  const settingUp = Boolean(state.draft);
  for (const tab of tabs) {
    const selected = tab.dataset.mode === state.mode;
    tab.setAttribute("aria-selected", selected);
    tab.tabIndex = selected ? 0 : -1;
    $(tab.dataset.mode).hidden = !selected || settingUp;
  }
  $("tabs").hidden = $("sheet").hidden = settingUp;
  $("setup").hidden = !settingUp;
}

/** Whether a saved game could be brought back. */
async function resume(chosen) {
  const saved = load();
  if (!saved) return false;
  const { record, ply, mode, opponent, home, review } = saved;
  const view = await call("edit", { record, ply }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  // The command line's game wins over one left from another visit, but not over this tab's own.
  const isReload = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (!view || (chosen && chosen !== view.game && !isReload)) return false;
  update({ view, mode, opponent, home, review });
  return true;
}

async function start() {
  const { games, chosen } = await call("catalogue");
  update({ games });
  if (!(await resume(chosen))) await startUnasked(chosen ?? games[0].name);
}

onUpdate(drawMode);
start().catch(complain);
