// Runs the protocol's session in a worker.

import { listenTo } from "./doorbell.js";
import { FILES } from "./files.js";
import { instantiate } from "./instance.js";

/**
 * @typedef {object} Input
 * @property {string} lines
 * @property {boolean} isLast
 * @property {import("./doorbell.js").Wire} wire Its bell rings once the next input has been posted.
 *
 * @typedef {{line: string} | {ended: true} | {failed: string}} Output
 */

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Starts a session, and gives the function that takes its input.
 * @param {(url: URL) => Uint8Array<ArrayBuffer>} read It must block, since a search asks for data as it runs.
 * @param {(output: Output) => void} post
 * @returns {(input: Input) => void}
 */
export function startSession(read, post) {
  let isInputWaiting = () => false;

  /** @param {string} name */
  function loadData(name) {
    try {
      return read(FILES[name]);
    } catch (error) {
      throw new Error(`cannot load ${name}: ${reasonOf(error)}`, { cause: error });
    }
  }

  async function start() {
    const module = await WebAssembly.compile(loadData("engine.wasm"));
    return instantiate(module, { loadData, isInterrupted: () => isInputWaiting(), write: (line) => post({ line }) });
  }

  /** @param {import("./instance.js").Instance} instance @param {Input} input */
  function take({ engine, offer }, { lines, isLast, wire }) {
    offer(new TextEncoder().encode(lines));
    engine.receive_lines();
    if (isLast) engine.end_input();
    isInputWaiting = listenTo(wire);
    while (engine.has_work() && !isInputWaiting()) engine.work();
    if (engine.has_ended()) post({ ended: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    post({ failed: reasonOf(error) });
    return undefined;
  }

  // Inputs wait for the start, in their order. A failure leaves no instance for them.
  /** @type {Promise<import("./instance.js").Instance | undefined>} */
  let ready = start().catch(fail);
  return (input) => {
    ready = ready
      .then((instance) => {
        if (instance) take(instance, input);
        return instance;
      })
      .catch(fail);
  };
}
