// Long work for the engine, which lasts only as long as the page wants it.

import { reasonOf } from "./notice.js";
import { onUpdate, state, update } from "./store.js";

/**
 * Keeps `run` going for whatever `wanted` names, and aborts it when that changes.
 * After a failure all work waits until the trouble is cleared.
 * @param {() => unknown} wanted Gives false if nothing is.
 * @param {(signal: AbortSignal) => Promise<unknown>} run
 */
export function keepRunning(wanted, run) {
  let running = "false";
  let controller = new AbortController();
  onUpdate(() => {
    const key = JSON.stringify((!state.trouble && wanted()) || false);
    if (key === running) return;
    running = key;
    controller.abort();
    if (key === "false") return;
    const { signal } = (controller = new AbortController());
    run(signal).catch((error) => signal.aborted || update({ trouble: reasonOf(error) }));
  });
}

/**
 * Keeps an answer to whatever `question` names. It can be read only while that is the question,
 * so it never describes another position.
 * @template Answer @param {() => unknown} question Gives false if there is none.
 * @param {(signal: AbortSignal) => Promise<Answer>} find
 * @returns {() => ?Answer}
 */
export function lookUp(question, find) {
  /** @type {?{key: string, answer: Answer}} */
  let found = null;
  keepRunning(question, async (signal) => {
    const key = JSON.stringify(question());
    const answer = await find(signal);
    if (signal.aborted) return;
    found = { key, answer };
    update();
  });
  return () => (found && found.key === JSON.stringify(question()) ? found.answer : null);
}
