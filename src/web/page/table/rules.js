// The rules in force: always named in the header, told in brief on a first visit, and in full on request.

import { $, dialog, html, onClick, redraw, setText } from "../core/dom.js";
import { phrase, t } from "../language/language.js";
import { gameTitle, ruleTexts } from "../core/names.js";
import { onUpdate, settings, state, update } from "../core/store.js";

/** Later in a game the brief rules make way for the moves. */
const WELCOME_PLIES = 8;

/** @param {string[]} texts */
const items = (texts) => texts.map((text) => html("li", {}, text));

onClick("rules", () => dialog("rules-dialog").showModal());
onClick("all-rules", () => dialog("rules-dialog").showModal());
onClick("welcomed", () => {
  settings.set({ welcomed: true });
  update();
});

onUpdate(() => {
  const { summary, description } = state.view;
  const [title, changes] = [gameTitle(summary.game), ruleTexts(summary.rules)];
  const isStandard = summary.game === state.catalogue.games[0].name && changes.length === 0;
  document.title = `${title} · moara`;
  setText($("game-title"), title);
  setText($("game-rules"), changes.length ? `${t("houseRules")}: ${changes.join("; ")}` : t("standardRules"));
  setText($("rules-heading"), title);
  $("rules-changed").hidden = changes.length === 0;
  redraw($("rules-changes"), changes, () => items(changes));
  redraw($("rules-text"), description, () => items(description.map(phrase)));
  $("welcome").hidden = state.entry.mode !== "play" || summary.plies > WELCOME_PLIES || Boolean(state.entry.draft) || settings.get().welcomed;
  redraw($("welcome-text"), description, () =>
    items(isStandard ? [t("brief.place"), t("brief.mill"), t("brief.end")] : description.slice(0, 3).map(phrase)));
});
