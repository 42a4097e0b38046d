// Starts the engine's WebAssembly, and supplies what src/bindings/wasm/host.rs asks for.

import { requireDoorbells } from "./doorbell.js";

/**
 * @typedef {object} Host
 * @property {() => boolean} isInterrupted
 * @property {(name: string) => Uint8Array} loadData
 * @property {(text: string) => void} write
 * @property {HostedTables} [tables]
 *
 * @typedef {object} HostedTables A failure gives `undefined`.
 * @property {() => Uint8Array | undefined} list JSON that gives each file's length by its name.
 * @property {(name: string, offset: number, length: number) => Uint8Array | undefined} read
 * @property {(name: string) => void} noteFault The engine has dropped this table.
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: number) => void} start
 * @property {(hasTables: boolean) => void} answer
 * @property {() => void} receive_lines
 * @property {() => void} end_input
 * @property {() => number} has_work
 * @property {() => void} work
 * @property {() => number} has_ended
 *
 * @typedef {object} Instance After any call has thrown, it must not be used again.
 * @property {Exports} engine
 * @property {(bytes: Uint8Array) => void} offer Puts bytes in the outbox, for the next call to take.
 */

/**
 * @param {WebAssembly.Module} module
 * @param {Host} host
 * @returns {Promise<Instance>}
 */
export async function instantiate(module, host) {
  requireDoorbells();
  /** @type {Uint8Array} */
  let outbox = new Uint8Array();
  // The engine's clock stands still while data loads, or a first move would get no thought.
  let millisecondsLoading = 0;
  const decoder = new TextDecoder();
  // WebAssembly passes addresses as signed numbers.
  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const text = (address, length) => decoder.decode(bytes(address, length));

  /** @param {Uint8Array | undefined} offered */
  function offerIfAny(offered) {
    outbox = offered ?? new Uint8Array();
    return offered !== undefined;
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    now: () => performance.now() - millisecondsLoading,
    is_interrupted: () => host.isInterrupted(),
    outbox_length: () => outbox.length,
    take_outbox(address) {
      bytes(address, outbox.length).set(outbox);
      outbox = new Uint8Array();
    },
    load_data(address, length) {
      const began = performance.now();
      outbox = host.loadData(text(address, length));
      millisecondsLoading += performance.now() - began;
    },
    list_tables: () => offerIfAny(host.tables?.list()),
    read_table: (address, length, offset, count) => offerIfAny(host.tables?.read(text(address, length), offset, count)),
    note_table_fault: (address, length) => host.tables?.noteFault(text(address, length)),
    write: (address, length) => host.write(text(address, length)),
    fail(address, length) {
      throw new Error(text(address, length));
    },
  };
  const engine = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host: imports })).exports);
  engine.start(Math.random() * 2 ** 32);
  return { engine, offer: offerIfAny };
}
