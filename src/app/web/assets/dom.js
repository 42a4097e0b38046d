// Builds elements. Strings become text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | Function>} Attributes `onclick` and the like are listeners. */

/** @param {string} id @returns {any} */
export const $ = (id) => document.getElementById(id);

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else element.setAttribute(name, value);
  }
  for (const child of children) element.append(child);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children if `source` has changed, and otherwise spares the focus in them.
 * @param {Element} element @param {unknown} source @param {() => (Node | string)[]} build
 */
export function redraw(element, source, build) {
  const key = JSON.stringify([source]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build());
}

let noticeTimer;

/** Shows what went wrong for a while. @param {Error} error */
export function complain(error) {
  $("notice").textContent = error.message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => $("notice").replaceChildren(), 8000);
}
