// The dialog that starts a game. Its house rules come from the engine's one table of them.

import { positionOnBoard } from "../analysis/setup.js";
import { amend, begin, blank, enqueue } from "../core/actions.js";
import { newSeed } from "../core/api.js";
import { $, all, dialog, fieldsOf, html, onClick, onSubmit, setText } from "../core/dom.js";
import { UNNAMED, gameOf, gameTitle } from "../core/names.js";
import { reasonOf } from "../core/notice.js";
import { settings, state } from "../core/store.js";
import { named, phrase, t } from "../language/language.js";

/** @import { RuleValues } from "../core/api.js" */
/** @import { RuleEntry, Sheet } from "../core/requests.js" */
/** @import { Opponent } from "../core/library.js" */

const fields = fieldsOf("new-form");
/** Each names five levels, and the last only one. */
const LEVEL_NAMES = /** @type {const} */ ([
  "level.beginner",
  "level.casual",
  "level.strong",
  "level.expert",
  "level.full",
]);
export const STRONGEST = 20;

/** @typedef {{side: string, level: number, movetime: number, timeControl: string, names: string[]}} Choices */

/** Against the engine the first name is the player's, on either side. @param {?Opponent} opponent @param {string[]} names @returns {Sheet["names"]} */
function seated(opponent, [first, second]) {
  if (!opponent) return [first || null, second || null];
  const engine = `moara level ${opponent.level}`;
  return opponent.side === 0 ? [engine, first || UNNAMED] : [first || UNNAMED, engine];
}

/** @param {{game: string, rules: RuleValues}} rules @param {Choices} choices @param {string} [position] */
async function prepare(rules, { side, level, movetime, timeControl, names }, position) {
  /** @type {?Opponent} */
  const opponent = side === "both" ? null : { side: side === "0" ? 1 : 0, level, movetime, seed: newSeed() };
  const [minutes, seconds] = timeControl.split("+").map(Number);
  const clock = minutes ? { base: 60_000 * minutes, increment: 1000 * seconds, left: [] } : null;
  const sheet = { moves: "", ending: null, names: seated(opponent, names), clock };
  return { opponent, view: await blank(rules, { position, sheet }) };
}

/** Starts a game with the usual choices. @param {{game: string, rules: RuleValues}} rules */
export async function startUnasked(rules = { game: state.catalogue.games[0].name, rules: {} }) {
  const { view, opponent } = await prepare(rules, { ...settings.get(), timeControl: "" });
  await begin(view, { mode: "play", opponent });
}

/** @param {RuleEntry} rule @param {string} value */
function ruleField({ name, label, words, range }, value) {
  const common = { name, "data-rule": name };
  const text = html("span", {}, phrase(label));
  if (range)
    return html(
      "label",
      {},
      text,
      html("input", { ...common, type: "number", min: range[0], max: range[1], value, required: true }),
    );
  if (words.includes("true"))
    return html("label", {}, text, html("input", { ...common, type: "checkbox", checked: value === "true" }));
  return html(
    "label",
    { class: "long" },
    text,
    html(
      "select",
      common,
      ...words.map((word) => html("option", { value: word, selected: word === value }, named("word", word))),
    ),
  );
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
  const values = /** @type {HTMLInputElement[]} */ (all($("rule-fields"), "[data-rule]")).map(
    ({ name, type, checked, value }) => [name, type === "checkbox" ? `${checked}` : value],
  );
  return { game, rules: Object.fromEntries(values.filter(([name, value]) => value !== gameOf(game)?.rules[name])) };
}

const isFromHere = () => fields.here.checked && !$("from-here").hidden;

let asked = 0;
/** @type {Record<string, RuleValues>} Each game's, as the form has them. */
let houseRules = {};

async function refresh() {
  const choice = chosenRules();
  const level = Number(fields.level.value);
  const turn = ++asked;
  const isAlone = fields.side.value !== "both";
  houseRules[choice.game] = choice.rules;
  const changes = Object.keys(choice.rules).length;
  gameOf(choice.game)?.sides.forEach((side, index) => {
    setText($(`new-side${index}`), phrase(side));
    setText($(`name-label${index}`), isAlone ? t("yourName") : t("nameOf", { side: phrase(side) }));
  });
  $("second-name").hidden = isAlone;
  setText($("level-name"), `${level}: ${t(LEVEL_NAMES[Math.floor(level / 5)])}`);
  setText($("rule-count"), changes ? t("changedRules", { n: changes }) : "");
  $("usual-rules").hidden = changes === 0;
  fields.engine.disabled = !isAlone;
  $("from-here").hidden =
    choice.game !== state.view.summary.game || (!state.entry.draft && state.view.legal.length === 0);
  const answer = await blank(choice, isFromHere() ? { position: positionOnBoard() } : {}).catch(reasonOf);
  if (turn !== asked) return;
  setText($("new-error"), typeof answer === "string" ? answer : "");
  if (typeof answer !== "string")
    $("new-description").replaceChildren(...answer.description.map((text) => html("li", {}, phrase(text))));
}

/** The form starts from the house rules on the board, or else from those last chosen for its game. @param {{fromHere?: boolean, level?: number}} wishes */
export const openNewGame = ({ fromHere = false, level }) =>
  enqueue(() => {
    const last = settings.get();
    const { summary, puzzle, drill } = state.entry;
    const isExercise = !fromHere && Boolean(puzzle || drill);
    houseRules = { ...last.houseRules };
    if (fromHere || Object.keys(summary.rules).length > 0) houseRules[summary.game] = summary.rules;
    fields.game.replaceChildren(
      ...state.catalogue.games.map(({ name }) => html("option", { value: name }, gameTitle(name))),
    );
    fields.game.value = isExercise && gameOf(last.game) ? last.game : summary.game;
    fields.side.value = fromHere ? `${(state.entry.draft ?? state.view).side}` : last.side;
    fields.level.value = `${level ?? last.level}`;
    fields.movetime.value = `${last.movetime}`;
    fields.timeControl.value = last.timeControl;
    [fields.name0.value, fields.name1.value] = last.names;
    fields.here.checked = fromHere;
    offerRules(houseRules[fields.game.value] ?? {});
    setText($("new-error"), "");
    refresh();
    dialog("new-dialog").showModal();
  });

onClick("new-game", () => openNewGame({}));
for (const id of ["play-from-here", "play-engine", "setup-play"]) onClick(id, () => openNewGame({ fromHere: true }));

onClick("usual-rules", () => {
  offerRules({});
  refresh();
});

$("new-form").addEventListener("input", ({ target }) => {
  if (target === fields.game) offerRules(houseRules[fields.game.value] ?? {});
  refresh();
});

onSubmit("new-form", () =>
  enqueue(async () => {
    if (!dialog("new-dialog").open) return;
    const choices = {
      side: fields.side.value,
      level: Number(fields.level.value),
      movetime: Number(fields.movetime.value),
      timeControl: fields.timeControl.value,
      names: [fields.name0.value.trim(), fields.name1.value.trim()],
    };
    const chosen = chosenRules();
    const game = await prepare(chosen, choices, isFromHere() ? positionOnBoard() : undefined).catch(reasonOf);
    if (typeof game === "string") return setText($("new-error"), game);
    dialog("new-dialog").close();
    settings.set({ ...choices, game: chosen.game });
    // A position brings its own rules, which are no choice for later games.
    if (!isFromHere()) settings.set({ houseRules: { ...settings.get().houseRules, [chosen.game]: chosen.rules } });
    if (state.entry.draft && isFromHere()) amend({ draft: null });
    await begin(game.view, { mode: "play", opponent: game.opponent });
  }),
);
