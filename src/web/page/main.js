// Starts the page, and switches between its modes.

import "./core/clicks.js";
// These draw themselves after each update. Analysis comes first, because stopping it clears its results.
import "./analysis/analysis.js";
import "./library/backup.js";
import "./library/print.js";
import "./moves/comments.js";
import "./moves/moves.js";
import "./moves/tools.js";
import "./play/draw-offer.js";
import "./play/next-level.js";
import "./play/play.js";
import "./play/sounds.js";
import "./table/board.js";
import "./table/rules.js";
import "./table/seats.js";
import "./table/status.js";
import "./think/think.js";

import { enqueue, enter, lastGame, resume, tab } from "./core/actions.js";
import { Refusal, ask, rulesText } from "./core/api.js";
import { $, all, control, html, onClick, setText } from "./core/dom.js";
import { entries } from "./core/library.js";
import { notify, reasonOf } from "./core/notice.js";
import { isFull } from "./core/storage.js";
import { onUpdate, settings, state, update } from "./core/store.js";
import { LANGUAGES, speak, t } from "./language/language.js";
import { followLink } from "./library/links.js";
import { migrate } from "./library/migrate.js";
import { startUnasked } from "./play/new-game.js";
import { train } from "./training/puzzles.js";
import { onDownload, onNotice } from "./transport.js";

/** @import { Mode, Stored } from "./core/library.js" */

/** @param {Mode} mode */
async function switchTo(mode) {
  if (mode === state.entry.mode) return;
  if (mode === "train") return train();
  const game = state.entry.puzzle ? (lastGame() ?? entries()[0]) : state.entry;
  await (game ? enter(game, mode) : startUnasked());
}

const tabs = all($("tabs"), "button");

tabs.forEach((button, index) => {
  button.addEventListener("click", () => enqueue(() => switchTo(/** @type {Mode} */ (button.dataset.mode))));
  button.addEventListener("keydown", (event) => {
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!shift) return;
    event.preventDefault();
    const next = tabs[(index + shift + tabs.length) % tabs.length];
    next.focus();
    next.click();
  });
  // After a click the arrow keys should step through the game, and not through the tabs.
  button.addEventListener("mousedown", (event) => event.preventDefault());
});

for (const button of all(document, "[data-closes]"))
  button.addEventListener("click", () => button.closest("dialog")?.close());
for (const button of all($("menu"), "button")) button.addEventListener("click", () => $("menu").togglePopover(false));

function drawTrouble() {
  $("trouble").hidden = !state.trouble;
  setText($("trouble-text"), state.trouble ?? "");
}

onUpdate(() => {
  const { mode, draft } = state.entry;
  for (const button of tabs) {
    const selected = button.dataset.mode === mode;
    button.ariaSelected = String(selected);
    button.tabIndex = selected ? 0 : -1;
    $(button.dataset.mode ?? "").hidden = !selected || Boolean(draft);
  }
  $("tabs").hidden = $("sheet").hidden = Boolean(draft);
  $("setup").hidden = !draft;
  $("full").hidden = !isFull();
  document.body.dataset.mode = mode;
  drawTrouble();
});

/** The command line's game wins over one left from another visit, but not over this tab's own. @param {Stored} entry */
function isOverruled({ summary }) {
  const { chosen } = state.catalogue;
  return chosen && !tab().id && (chosen.game !== summary.game || rulesText(chosen.rules) !== rulesText(summary.rules));
}

async function start() {
  await speak(settings.get().language);
  control("language").value = document.documentElement.lang;
  state.catalogue = await ask("catalogue", {});
  const entry = (await migrate()) ?? lastGame() ?? entries()[0];
  if (await followLink()) return;
  try {
    if (tab().training) return await train();
    if (entry && !isOverruled(entry)) return await resume(entry);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(t("unreadableGame", { reason: error.message }));
  }
  await startUnasked(state.catalogue.chosen ?? undefined);
}

onClick("try-again", () => (state.view ? update({ trouble: null }) : location.reload()));

$("language").replaceChildren(
  ...Object.entries(LANGUAGES).map(([code, { name }]) => html("option", { value: code, lang: code }, name)),
);
$("language").addEventListener("change", () => {
  const language = control("language").value;
  settings.set({ language });
  enqueue(() => speak(language).then(() => update()));
});

onDownload((progress) => {
  $("download").hidden = !progress;
  if (progress) Object.assign($("download-progress"), { max: progress.total, value: progress.loaded });
});

onNotice(({ kind }) => notify(t(`notice.${kind}`)));

enqueue(() => start().catch((error) => (state.trouble = reasonOf(error)))).then(drawTrouble);
