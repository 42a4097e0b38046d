// Runs the engine, one request at a time. mod.rs describes the host's functions.
/* global FileReaderSync */

/**
 * @typedef {{module: WebAssembly.Module, request: Blob, files: Map<string, Blob>}} Job
 * @typedef {{reply: string} | {needs: string} | {failed: string} | {done: true}} Message
 * @typedef {{memory: WebAssembly.Memory, start(seed: number): void, answer(length: number): void}} Engine
 */

const MILLISECONDS_PER_CHECK = 200;

/** @type {Engine} */
let engine;
/** @type {Job["files"]} */
let files;
let outbox = new Uint8Array();

const tell = (/** @type {Message} */ message) => postMessage(message);

/** @param {number} address @param {number} length */
const text = (address, length) => new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address, length));

/** @param {Blob} blob */
function offer(blob) {
  outbox = new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  return outbox.length;
}

const pulse = URL.createObjectURL(new Blob());
let checked = 0;

/** Chromium lets a terminated worker compute for two more seconds, but fails its requests at once. */
function throwIfTerminated() {
  const request = new XMLHttpRequest();
  request.open("GET", pulse, false);
  request.send();
}

const host = {
  now() {
    const now = performance.now();
    if (now - checked > MILLISECONDS_PER_CHECK) {
      checked = now;
      throwIfTerminated();
    }
    return now;
  },
  /** @param {number} address @param {number} length */
  open(address, length) {
    const name = text(address, length);
    const file = files.get(name);
    if (file) return offer(file);
    tell({ needs: name });
    throw new Error(`${name} has yet to be downloaded`);
  },
  /** @param {number} address */
  take(address) {
    new Uint8Array(engine.memory.buffer).set(outbox, address);
    outbox = new Uint8Array();
  },
  /** @param {number} address @param {number} length */
  reply: (address, length) => tell({ reply: text(address, length) }),
  /** @param {number} address @param {number} length */
  fail: (address, length) => tell({ failed: text(address, length) }),
};

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    if (!engine) {
      engine = /** @type {Engine} */ ((await WebAssembly.instantiate(job.module, { host })).exports);
      engine.start(crypto.getRandomValues(new Uint32Array(1))[0]);
    }
    files = job.files;
    checked = performance.now();
    engine.answer(offer(job.request));
    tell({ done: true });
  } catch (error) {
    tell({ failed: String(error) });
  }
});
