// Long work on the server, which lasts only as long as the page wants it.

import { complain } from "./dom.js";
import { onUpdate, update } from "./store.js";

/**
 * Keeps `run` going for the request that `wanted` gives, and aborts it when that changes.
 * @template Request
 * @param {() => ?Request} wanted
 * @param {(request: Request, signal: AbortSignal) => Promise<void>} run
 * @param {object} onFailure Changes to the state.
 */
export function keepRunning(wanted, run, onFailure = {}) {
  let running = "null";
  let controller;
  onUpdate(() => {
    const request = wanted();
    const key = JSON.stringify(request);
    if (key === running) return;
    running = key;
    controller?.abort();
    if (!request) return;
    const { signal } = (controller = new AbortController());
    run(request, signal).catch((error) => {
      if (signal.aborted) return;
      complain(error);
      update(onFailure);
    });
  });
}
