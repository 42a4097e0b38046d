// The static site's version of the page's transport.js: workers answer in place of a server.

import { download, downloadAll, files } from "./downloads.js";

export { onDownload } from "./downloads.js";

/** @typedef {{reply?: string, needs?: string, failed?: string}} Message What worker.js tells. */

/** The board is drawn and can be played on, before the large files take up the line. */
const MILLISECONDS_BEFORE_INSTALLING = 2000;

/** @type {Worker[]} */
const idle = [];
/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {number | undefined} */
let installing;

/** Keeps the whole site for use offline, where the browser allows that. */
async function install() {
  if (!navigator.serviceWorker || navigator.serviceWorker.controller) return;
  await downloadAll();
  await navigator.serviceWorker.register("service-worker.js");
}

/**
 * A worker's replies to one request. Only a worker that has finished it is used again.
 * @param {Blob} request @param {AbortSignal | undefined} signal
 * @returns {AsyncGenerator<Message>}
 */
async function* ask(request, signal) {
  compiled ??= await WebAssembly.compile(await (await download("engine.wasm")).arrayBuffer());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const listening = new AbortController();
  /** @type {ReadableStream<Message & {done?: true}>} */
  const messages = new ReadableStream({
    start(queue) {
      const options = { signal: listening.signal };
      worker.addEventListener("message", ({ data }) => queue.enqueue(data), options);
      worker.addEventListener("error", () => queue.enqueue({ failed: "its worker does not start" }), options);
      signal?.addEventListener("abort", () => queue.error(signal.reason), options);
    },
  });
  worker.postMessage({ module: compiled, request, files });
  try {
    for (const reader = messages.getReader(); ; ) {
      const { value: message } = await reader.read();
      if (!message || message.done) return void idle.push(worker);
      yield message;
    }
  } finally {
    listening.abort();
    if (!idle.includes(worker)) worker.terminate();
  }
}

/**
 * The replies to a request, as they come. Aborting stops the work.
 * @param {object} request
 * @param {{file?: Blob, search?: boolean, signal?: AbortSignal}} options
 * @returns {AsyncGenerator<any>}
 */
export async function* exchange(request, { file, signal }) {
  const bytes = new Blob([JSON.stringify(request), file ?? ""]);
  // A request that needs a file starts again once that has come, and repeats its first replies.
  for (let given = 0; ; ) {
    let [seen, missing] = [0, ""];
    for await (const { reply, needs, failed } of ask(bytes, signal)) {
      if (failed) throw new Error(`The engine has failed: ${failed}`);
      if (needs) {
        missing = needs;
        break;
      }
      installing ??= setTimeout(() => install().catch(console.warn), MILLISECONDS_BEFORE_INSTALLING);
      if (reply && ++seen > given) {
        given = seen;
        yield JSON.parse(reply);
      }
    }
    if (!missing) return;
    await download(missing);
  }
}
