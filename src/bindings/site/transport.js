// The static site's version of the page's transport.js: workers answer in place of a server.

import { Doorbell } from "../javascript/doorbell.js";
import { download, files } from "./downloads.js";
import { keepInstalling } from "./install.js";
import { notify } from "./notices.js";

export { onDownload } from "./downloads.js";
export { onNotice } from "./notices.js";

/**
 * What worker.js tells. `needs`, `failed` and `done` each end its work on a request.
 * @typedef {object} Message
 * @property {string} [reply]
 * @property {import("./notices.js").NoticeKind} [notice]
 * @property {string} [needs] A file that has yet to be downloaded.
 * @property {string} [failed]
 * @property {true} [done]
 */

/** Each holds a hash table and a copy of its data. */
const MOST_IDLE_WORKERS = 3;

/** @type {Worker[]} */
const idle = [];
/** @type {WebAssembly.Module | undefined} */
let compiled;

/** @param {unknown} cause */
const unsupported = (cause) =>
  Object.assign(new Error("this browser lacks a feature", { cause }), { name: "UnsupportedError" });

async function compile() {
  const missing = ["WebAssembly", "Worker", "DecompressionStream"].find((feature) => !(feature in globalThis));
  if (missing) throw unsupported(missing);
  const bytes = await (await download("engine.wasm")).arrayBuffer();
  // The download has passed its checksum, so what fails here is the browser, which may lack SIMD.
  return WebAssembly.compile(bytes).catch((error) => Promise.reject(unsupported(error)));
}

/**
 * Gives a request to a worker, and passes on its messages. The worker is used again once it has finished.
 * @param {object} job @param {(message: Message) => void} hear
 */
function assign(job, hear) {
  const worker = idle.pop() ?? new Worker("worker.js");
  worker.onmessage = (/** @type {MessageEvent<Message>} */ { data: message }) => {
    if (message.notice) return notify(message.notice);
    if (message.reply === undefined && idle.push(worker) > MOST_IDLE_WORKERS) idle.shift()?.terminate();
    hear(message);
  };
  worker.onerror = () => {
    worker.terminate();
    hear({ failed: "its worker does not start" });
  };
  worker.postMessage(job);
}

/**
 * A worker's messages about one request. Aborting, or reading no further, stops its work.
 * @param {Blob} request @param {AbortSignal | undefined} signal
 * @returns {AsyncGenerator<Message>}
 */
async function* ask(request, signal) {
  compiled ??= await compile();
  signal?.throwIfAborted();
  const bell = new Doorbell();
  const listening = new AbortController();
  /** @type {ReadableStream<Message>} */
  const messages = new ReadableStream({
    start(queue) {
      const abort = () => {
        listening.abort();
        queue.error(signal?.reason);
      };
      signal?.addEventListener("abort", abort, { signal: listening.signal });
      const job = { module: compiled, request, files, wire: bell.wire };
      assign(job, (message) => listening.signal.aborted || queue.enqueue(message));
    },
  });
  listening.signal.addEventListener("abort", () => bell.ring());
  try {
    for (const reader = messages.getReader(); ;) {
      const { value: message } = await reader.read();
      if (!message || message.done) return;
      yield message;
    }
  } finally {
    listening.abort();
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
  for (let given = 0; ;) {
    let seen = 0;
    let missing = "";
    for await (const { reply, needs, failed } of ask(bytes, signal)) {
      if (failed) throw new Error(`The engine has failed: ${failed}`);
      if (needs) {
        missing = needs;
        break;
      }
      void keepInstalling();
      if (reply && ++seen > given) {
        given = seen;
        yield JSON.parse(reply);
      }
    }
    if (!missing) return;
    await download(missing);
  }
}
