// The dialog that starts a game. Its house rules come from the engine's one table of them.

import { amend, begin, blank, enqueue } from "../core/actions.js";
import { $, all, dialog, fieldsOf, html, onClick, onSubmit, setText } from "../core/dom.js";
import { named, phrase, t } from "../language/language.js";
import { gameOf, gameTitle } from "../core/names.js";
import { reasonOf } from "../core/notice.js";
import { positionOnBoard } from "../analysis/setup.js";
import { settings, state } from "../core/store.js";

/** @import { Catalogue, RuleValues } from "../core/api.js" */
/** @import { Opponent } from "../core/library.js" */

const fields = fieldsOf("new-form");
/** Each names five levels, and the last only one. */
const LEVEL_NAMES = /** @type {const} */ (["level.beginner", "level.casual", "level.strong", "level.expert", "level.full"]);

/**
 * @param {{game: string, rules: RuleValues}} rules
 * @param {{side: string, level: number, movetime: number}} choices @param {string} [position]
 */
async function prepare(rules, { side, level, movetime }, position) {
  /** @type {?Opponent} */
  const opponent = side === "both" ? null : { side: side === "0" ? 1 : 0, level, movetime, seed: 1 + Math.floor(Math.random() * 1e9) };
  const [white, black] = [0, 1].map((each) => (opponent?.side === each ? `moara level ${level}` : "Human"));
  return { opponent, view: await blank(rules, { position, ...(opponent && { white, black }) }) };
}

/** Starts a game with the usual choices. @param {{game: string, rules: RuleValues}} rules */
export async function startUnasked(rules = { game: state.catalogue.games[0].name, rules: {} }) {
  const { view, opponent } = await prepare(rules, settings.get());
  await begin(view, { mode: "play", opponent });
}

/** @param {Catalogue["rules"][0]} rule @param {string} value */
function ruleField({ name, label, words, range }, value) {
  const common = { name, "data-rule": name };
  const text = html("span", {}, phrase(label));
  if (range) return html("label", {}, text, html("input", { ...common, type: "number", min: range[0], max: range[1], value, required: true }));
  if (words.includes("true")) return html("label", {}, text, html("input", { ...common, type: "checkbox", checked: value === "true" }));
  return html("label", { class: "long" }, text,
    html("select", common, ...words.map((word) => html("option", { value: word, selected: word === value }, named("word", word)))));
}

/** @param {RuleValues} chosen */
function offerRules(chosen) {
  const usual = gameOf(fields.game.value)?.rules ?? {};
  const rules = state.catalogue.rules.filter(({ name }) => name in usual);
  $("rule-fields").replaceChildren(...rules.map((rule) => ruleField(rule, chosen[rule.name] ?? usual[rule.name])));
  $("house-rules").hidden = rules.length === 0;
}

/** The game in the form, with the rules that differ from its own. */
function chosenRules() {
  const game = fields.game.value;
  const values = /** @type {HTMLInputElement[]} */ (all($("rule-fields"), "[data-rule]"))
    .map(({ name, type, checked, value }) => [name, type === "checkbox" ? `${checked}` : value]);
  return { game, rules: Object.fromEntries(values.filter(([name, value]) => value !== gameOf(game)?.rules[name])) };
}

const isFromHere = () => fields.here.checked && !$("from-here").hidden;

let asked = 0;

async function refresh() {
  const [choice, level, turn] = [chosenRules(), Number(fields.level.value), ++asked];
  const changes = Object.keys(choice.rules).length;
  gameOf(choice.game)?.sides.forEach((side, index) => setText($(`new-side${index}`), phrase(side)));
  setText($("level-name"), `${level}: ${t(LEVEL_NAMES[Math.floor(level / 5)])}`);
  setText($("rule-count"), changes ? t("changedRules", { n: changes }) : "");
  $("usual-rules").hidden = changes === 0;
  fields.engine.disabled = fields.side.value === "both";
  $("from-here").hidden = choice.game !== state.view.summary.game || (!state.entry.draft && state.view.legal.length === 0);
  const answer = await blank(choice, isFromHere() ? { position: positionOnBoard() } : {}).catch(reasonOf);
  if (turn !== asked) return;
  setText($("new-error"), typeof answer === "string" ? answer : "");
  if (typeof answer !== "string") $("new-description").replaceChildren(...answer.description.map((text) => html("li", {}, phrase(text))));
}

/** The form starts from the rules on the board, so that they last from game to game. @param {boolean} fromHere */
const open = (fromHere) =>
  enqueue(() => {
    const [{ side, level, movetime }, { summary }] = [settings.get(), state.view];
    fields.game.replaceChildren(...state.catalogue.games.map(({ name }) => html("option", { value: name }, gameTitle(name))));
    fields.game.value = summary.game;
    fields.side.value = fromHere ? `${(state.entry.draft ?? state.view).side}` : side;
    fields.level.value = `${level}`;
    fields.movetime.value = `${movetime}`;
    fields.here.checked = fromHere;
    offerRules(summary.rules);
    setText($("new-error"), "");
    refresh();
    dialog("new-dialog").showModal();
  });

onClick("new-game", () => open(false));
for (const id of ["play-from-here", "play-engine", "setup-play"]) onClick(id, () => open(true));

onClick("usual-rules", () => {
  offerRules({});
  refresh();
});

$("new-form").addEventListener("input", ({ target }) => {
  if (target === fields.game) offerRules(fields.game.value === state.view.summary.game ? state.view.summary.rules : {});
  refresh();
});

onSubmit("new-form", () =>
  enqueue(async () => {
    if (!dialog("new-dialog").open) return;
    const choices = { side: fields.side.value, level: Number(fields.level.value), movetime: Number(fields.movetime.value) };
    const game = await prepare(chosenRules(), choices, isFromHere() ? positionOnBoard() : undefined).catch(reasonOf);
    if (typeof game === "string") return setText($("new-error"), game);
    dialog("new-dialog").close();
    settings.set(choices);
    if (state.entry.draft && isFromHere()) amend({ draft: null });
    await begin(game.view, { mode: "play", opponent: game.opponent });
  }));
