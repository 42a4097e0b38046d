// What games, rules and sides are called.

import { named, phrase } from "../language/language.js";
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
  state.catalogue.rules.filter(({ name }) => name in rules).map(({ name, label }) => `${phrase(label)}: ${named("word", rules[name])}`);
