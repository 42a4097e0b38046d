// Troubles that the page should mention, and that stop nothing.

/** @typedef {"noRanges" | "stalled" | "damaged" | "offline" | "notInstalled"} NoticeKind */

/** Each request may meet the same trouble anew. */
const MILLISECONDS_BEFORE_REPEATING = 300_000;

/** @type {((notice: {kind: NoticeKind}) => void)[]} */
const listeners = [];
/** @type {Map<NoticeKind, number>} */
const lastTold = new Map();

/** @param {(notice: {kind: NoticeKind}) => void} listener */
export function onNotice(listener) {
  listeners.push(listener);
}

/** @param {NoticeKind} kind */
export function notify(kind) {
  if (performance.now() - (lastTold.get(kind) ?? -Infinity) < MILLISECONDS_BEFORE_REPEATING) return;
  lastTold.set(kind, performance.now());
  for (const listener of listeners) listener({ kind });
}
