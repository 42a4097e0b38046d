// The page's words, from one catalogue a language.

import { all } from "../core/dom.js";
import { words as english } from "./en/index.js";

/**
 * @typedef {keyof typeof english} Key
 * @typedef {Record<string, string>} Phrases The engine's English, and its translation.
 * @typedef {{words: import("./form.js").Words<typeof english>, phrases: Phrases}} Catalogue
 */

/** @type {Record<string, {name: string, load: () => Promise<Catalogue>}>} */
export const LANGUAGES = {
  en: { name: "English", load: async () => ({ words: english, phrases: {} }) },
  de: { name: "Deutsch", load: () => import("./de/index.js") },
  ro: { name: "Română", load: () => import("./ro/index.js") },
};

/** @type {Catalogue} */
let catalogue = { words: english, phrases: {} };

/** @param {Key} key @param {Record<string, unknown>} values */
export function t(key, values = {}) {
  const entry = catalogue.words[key];
  const form = () => new Intl.PluralRules(document.documentElement.lang).select(Number(values.n));
  const text = typeof entry === "string" ? entry : (entry[form()] ?? entry.other ?? "");
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The words for a name that the engine gave, or else that name. @param {string} kind @param {string} name @param {Record<string, string>} [values] */
export function named(kind, name, values) {
  const key = `${kind}.${name}`;
  return key in english ? t(/** @type {Key} */ (key), values) : name;
}

/** Translates the engine's text a sentence at a time, as far as the catalogue goes. @param {string} text */
export function phrase(text) {
  const translate = (/** @type {string} */ sentence) =>
    catalogue.phrases[sentence.replace(/\d+/, "#")]?.replace("#", sentence.match(/\d+/)?.[0] ?? "") ?? sentence;
  return text
    .split(/(?<=\.) /)
    .map(translate)
    .join(" ");
}

/** Speaks the chosen language, or else the browser's. @param {?string} chosen */
export async function speak(chosen) {
  const wishes = [chosen ?? "", ...navigator.languages].map((tag) => tag.split("-")[0].toLowerCase());
  const code = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish)) ?? "en";
  catalogue = await LANGUAGES[code].load();
  document.documentElement.lang = code;
  for (const element of all(document, "[data-text], [data-label]")) {
    const { text, label } = /** @type {{text?: Key, label?: Key}} */ (element.dataset);
    if (text) element.textContent = t(text);
    if (label) element.setAttribute("aria-label", t(label));
    if (label && element.matches("button")) element.title = t(label);
  }
}
