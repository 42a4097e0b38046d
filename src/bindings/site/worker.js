// Answers the board's requests, one at a time.
/* global FileReaderSync */

import { listenTo } from "../javascript/doorbell.js";
import { instantiate } from "../javascript/instance.js";
import { TABLES_VERSION } from "./build.js";
import { hostedTables, keepParts } from "./tables.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {Blob} request
 * @property {Map<string, Blob>} files Those that have been downloaded.
 * @property {import("../javascript/doorbell.js").Wire} wire Its bell rings when the answer is no longer wanted.
 */

/** Unwinds the engine, which cannot wait for a download. */
class MissingFile extends Error {}

/** @type {import("../javascript/instance.js").Instance | undefined} */
let instance;
/** @type {Job["files"]} */
let files = new Map();
let isAbandoned = () => false;

/** @param {Blob} blob */
const bytesOf = (blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** @type {import("../javascript/instance.js").Host} */
const host = {
  isInterrupted: () => isAbandoned(),
  loadData(name) {
    const file = files.get(name);
    if (!file) throw new MissingFile(name);
    return bytesOf(file);
  },
  write: (reply) => postMessage({ reply }),
  tables: hostedTables,
};

/** @param {Job} job */
async function answer(job) {
  instance ??= await instantiate(job.module, host);
  files = job.files;
  isAbandoned = listenTo(job.wire);
  if (isAbandoned()) return;
  instance.offer(bytesOf(job.request));
  instance.engine.answer(TABLES_VERSION !== "");
}

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    await answer(job);
    postMessage({ done: true });
  } catch (error) {
    instance = undefined;
    postMessage(error instanceof MissingFile ? { needs: error.message } : { failed: String(error) });
  }
  // A full store only costs fetching the parts again.
  await keepParts().catch(console.warn);
});
