// The rules in force: always named in the header, told in brief on a first visit, and in full on request.

import { $, dialog, html, onClick, redraw, setText } from "../core/dom.js";
import { gameOf, gameTitle, ruleTexts } from "../core/names.js";
import { onUpdate, settings, state, update } from "../core/store.js";
import { named, phrase, t } from "../language/language.js";

/** Later in a game the brief rules make way for the moves. */
const WELCOME_PLIES = 8;

/** @param {string[]} texts */
const items = (texts) => texts.map((text) => html("li", {}, text));

/** How a game begins, what a mill does, and how to win. */
function brief() {
  const { summary, description } = state.view;
  const rules = { ...gameOf(summary.game)?.rules, ...summary.rules };
  // The games without mills take two sentences in all.
  if (!rules.MillWhilePlacing) return description.slice(0, 2).map(phrase);
  const whilePlacing = rules.MillWhilePlacing === "take" ? [] : [named("brief", rules.MillWhilePlacing)];
  const flying = rules.Flying === "true" ? [t("brief.fly")] : [];
  return [phrase(description[0]), [t("brief.mill"), ...whilePlacing].join(" "), [...flying, t("brief.win")].join(" ")];
}

onClick("rules", () => dialog("rules-dialog").showModal());
onClick("all-rules", () => dialog("rules-dialog").showModal());
onClick("welcomed", () => {
  settings.set({ welcomed: true });
  update();
});

onUpdate(() => {
  const { summary, description } = state.view;
  const title = gameTitle(summary.game);
  const changes = ruleTexts(summary.rules);
  document.title = `${title} · moara`;
  setText($("game-title"), title);
  setText($("game-rules"), changes.length ? `${t("houseRules")}: ${changes.join("; ")}` : t("standardRules"));
  setText($("rules-heading"), title);
  $("rules-changed").hidden = changes.length === 0;
  redraw($("rules-changes"), changes, () => items(changes));
  redraw($("rules-text"), description, () => items(description.map(phrase)));
  $("welcome").hidden =
    state.entry.mode !== "play" ||
    summary.plies > WELCOME_PLIES ||
    Boolean(state.entry.draft) ||
    settings.get().welcomed;
  redraw($("welcome-text"), description, () => items(brief()));
});
