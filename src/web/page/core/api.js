// Sends the requests of `web::requests`, which alone knows the rules. requests.d.ts has their types.

import { phrase, t } from "../language/language.js";
import { exchange } from "../transport.js";
import { state } from "./store.js";

/** @import { Action, Answers, Refusal as Refused } from "./requests.js" */

/** @typedef {Record<string, string>} RuleValues By the rule's name. */
/**
 * @template {keyof Answers} Name
 * @typedef {Extract<Action, Record<Name, unknown>>[Name]} Fields
 */

/** The request was understood, and the answer is no. */
export class Refusal extends Error {}

/**
 * A refusal in the page's language, with rules called as the form calls them.
 * @param {{refused: string, cause?: Refused["cause"] | {kind: "busy"}}} refusal
 */
export function refusalText({ refused, cause = { kind: "bad_request" } }) {
  const label = (/** @type {string} */ name) =>
    phrase(state.catalogue.rules.find((rule) => rule.name === name)?.label ?? name);
  const rules = "rules" in cause ? cause.rules.map(label).join("; ") : "";
  const detail = refused.replace(/^line \d+: /, "").replace(/\(rule (\w+)\)/, (_, name) => `(${label(name)})`);
  return t(`refusal.${cause.kind}`, { ...cause, rules, detail });
}

/** @param {unknown} error What the transport threw. */
function failureText(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "DownloadError") return t("noDownload");
  return t(name === "UnsupportedError" ? "noSupport" : "noAnswer");
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name @param {Fields<Name>} fields @param {Parameters<typeof exchange>[1]} options
 * @returns {AsyncGenerator<Answers[Name]>}
 */
async function* replies(name, fields, options) {
  try {
    for await (const reply of exchange({ [name]: fields }, options)) {
      if (reply.refused) throw new Refusal(refusalText(reply));
      yield reply;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Error(failureText(error), { cause: error });
  }
}

/** @template Reply @param {AsyncGenerator<Reply>} answer */
async function last(answer) {
  let found;
  for await (found of answer);
  if (!found) throw new Error(t("noAnswer"));
  return found;
}

/**
 * A request that is answered at once.
 * @template {keyof Answers} Name @param {Name} name @param {Fields<Name>} fields @param {Blob} [file]
 */
export const ask = (name, fields, file) => last(replies(name, fields, { file }));

/**
 * The engine's replies as they come, until `signal` stops it.
 * @template {keyof Answers} Name @param {Name} name @param {Fields<Name>} fields @param {AbortSignal} signal
 */
export const stream = (name, fields, signal) => replies(name, fields, { search: true, signal });

/**
 * The engine's one reply.
 * @template {keyof Answers} Name @param {Name} name @param {Fields<Name>} fields @param {AbortSignal} signal
 */
export const search = (name, fields, signal) => last(stream(name, fields, signal));

/** House rules as requests and links carry them. @param {RuleValues} rules */
export const rulesText = (rules) =>
  Object.entries(rules)
    .map((rule) => rule.join("="))
    .join(",");

export const newSeed = () => 1 + Math.floor(Math.random() * 1e9);
