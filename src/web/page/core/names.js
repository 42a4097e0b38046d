// What games, rules and sides are called.

import { named, phrase, t } from "../language/language.js";
import { state } from "./store.js";

/** @import { RuleValues } from "./api.js" */

/** @param {number} side */
export const sideName = (side) => phrase(state.view.board.sides[side]);

/** @param {string} name */
export const gameOf = (name) => state.catalogue.games.find((game) => game.name === name);

/** @param {string} name */
export const gameTitle = (name) => phrase(gameOf(name)?.title ?? name);

/** Each house rule with its value. @param {RuleValues} rules */
export const ruleTexts = (rules) =>
  state.catalogue.rules
    .filter(({ name }) => name in rules)
    .map(({ name, label }) => `${phrase(label)}: ${named("word", rules[name])}`);

/** What a record calls a player who gave no name. */
export const UNNAMED = "Human";

/** @param {import("./library.js").Stored} entry @param {number} side @returns {string | undefined} */
export function playerName({ opponent, summary: { tags } }, side) {
  const name = tags[side ? "Black" : "White"];
  if (side === opponent?.side) return t("engineName", { level: opponent.level });
  return opponent && (name ?? UNNAMED) === UNNAMED ? t("you") : name;
}
