// The class that index.d.ts describes, but for the way in which it starts its worker.

import { Doorbell } from "./doorbell.js";

/**
 * @typedef {import("./session.js").Input} Input
 * @typedef {import("./session.js").Output} Output
 *
 * @typedef {object} Connection The way to a worker.
 * @property {(input: Input) => void} post
 * @property {() => void} terminate
 * @property {(isAwaited: boolean) => void} [keepAlive] Whether the worker keeps the process from ending.
 */

export class EngineInWorker {
  #connection;
  /** @type {Doorbell | undefined} */
  #bell;
  /** @type {string[]} */
  #unsent = [];
  #hasInputEnded = false;
  /** @type {string[]} */
  #unread = [];
  /** @type {{resolve: (line: string | null) => void, reject: (error: Error) => void}[]} */
  #readers = [];
  #hasEnded = false;
  /** @type {Error | undefined} */
  #failure;

  /** @param {(hear: (output: Output) => void) => Connection} connect */
  constructor(connect) {
    this.#connection = connect((output) => this.#hear(output));
    this.#serveReaders();
  }

  /** @param {string} lines */
  send(lines) {
    if (typeof lines !== "string") throw new TypeError(`send takes a string, not ${typeof lines}`);
    if (this.#hasInputEnded) return;
    // Lines that are sent together travel together, so that the later ones interrupt no search.
    if (this.#unsent.push(lines) === 1) queueMicrotask(() => this.#post());
  }

  endInput() {
    this.send("");
    this.#hasInputEnded = true;
  }

  /** @returns {Promise<string | null>} */
  receive() {
    return new Promise((resolve, reject) => {
      this.#readers.push({ resolve, reject });
      this.#serveReaders();
    });
  }

  /** @param {string} start */
  async until(start) {
    const lines = [];
    for await (const line of this) {
      lines.push(line);
      if (line.startsWith(start)) return lines;
    }
    throw new Error(`moara has ended with no "${start}"`);
  }

  async *[Symbol.asyncIterator]() {
    for (let line = await this.receive(); line !== null; line = await this.receive()) yield line;
  }

  terminate() {
    this.#hasEnded = true;
    // Chromium lets a terminated worker compute for two more seconds.
    this.#bell?.ring();
    this.#connection.terminate();
    this.#serveReaders();
  }

  #post() {
    const lines = this.#unsent.splice(0).join("\n");
    if (this.#hasEnded) return;
    const bell = new Doorbell();
    this.#connection.post({ lines, isLast: this.#hasInputEnded, wire: bell.wire });
    this.#bell?.ring();
    this.#bell = bell;
  }

  /** @param {Output} output */
  #hear(output) {
    if (this.#hasEnded) return;
    if ("line" in output) {
      this.#unread.push(output.line);
      this.#serveReaders();
    } else {
      if ("failed" in output) this.#failure = new Error(`moara has failed: ${output.failed}`);
      this.terminate();
    }
  }

  #serveReaders() {
    const count = this.#hasEnded ? Infinity : this.#unread.length;
    for (const { resolve, reject } of this.#readers.splice(0, count)) {
      const line = this.#unread.shift();
      if (line === undefined && this.#failure) reject(this.#failure);
      else resolve(line ?? null);
    }
    this.#connection.keepAlive?.(this.#readers.length > 0);
  }
}
