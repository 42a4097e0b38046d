// The form of a language's words.

/**
 * A translation has all the keys of the English. `{name}` stands for a value. Of several forms, the value `n` chooses one.
 * @template English
 * @typedef {Record<keyof English, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Words
 */

export {};
