// Lets a busy worker notice that it is wanted, since it cannot receive messages while it computes.
//
// Shared memory does that best, but a page has it only with special headers. Without them the bell
// is a blob's URL: ringing revokes it, which the worker sees by a synchronous request.

/** @typedef {Int32Array | string} Wire The worker's end of a bell. It can be posted. */

/** A request for a blob takes up to a millisecond, which a search should not lose too often. */
const MILLISECONDS_PER_LOOK = 50;

const canShareMemory = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;

/** A bell that rings once. */
export class Doorbell {
  /** @type {Wire} */
  wire = canShareMemory ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());

  ring() {
    if (typeof this.wire === "string") URL.revokeObjectURL(this.wire);
    else Atomics.store(this.wire, 0, 1);
  }
}

/** @param {Wire} wire */
function hasRung(wire) {
  if (typeof wire !== "string") return Atomics.load(wire, 0) !== 0;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", wire, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * A function that tells whether the bell has rung, and is cheap enough to call at any rate.
 * @param {Wire} wire
 * @returns {() => boolean}
 */
export function listenTo(wire) {
  let isHeard = false;
  let lastLook = -Infinity;
  return () => {
    if (!isHeard && performance.now() - lastLook >= MILLISECONDS_PER_LOOK) {
      isHeard = hasRung(wire);
      lastLook = performance.now();
    }
    return isHeard;
  };
}

/** Throws if the page forbids a worker to hear bells, which would all seem to have rung. */
export function requireDoorbells() {
  const bell = new Doorbell();
  const isBlocked = hasRung(bell.wire);
  bell.ring();
  if (isBlocked) throw new Error("the page's Content-Security-Policy must allow `connect-src blob:`");
}
