// Finds and builds elements. Strings become text nodes, never markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 *   `onclick` and the like are listeners. One that is false or missing is left out.
 * @typedef {Node | string} Child
 */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A button, a form's field or the like. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/** A form's fields by name. @param {string} id @returns {Record<string, HTMLInputElement>} */
export const fieldsOf = (id) => /** @type {any} */ ($(id)).elements;

/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {string} id @param {() => unknown} listener */
export const onClick = (id, listener) => $(id).addEventListener("click", () => listener());

/** @param {string} id @param {(event: SubmitEvent) => unknown} listener */
export function onSubmit(id, listener) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener(event);
  });
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** One of the pictures that index.html defines. @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** A button that looks like a link. @param {string} text @param {() => unknown} onclick */
export const link = (text, onclick) => html("button", { class: "link", type: "button", onclick }, text);

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) element.append(child);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children if `source` or the language has changed, and says whether it did.
 * Otherwise the focus, and a click that has begun, are spared.
 * @param {Element} element @param {unknown} source @param {() => Child[]} build
 */
export function redraw(element, source, build) {
  const key = JSON.stringify([document.documentElement.lang, source]);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const children = document.createDocumentFragment();
  for (const child of build()) children.append(child);
  element.replaceChildren(children);
  return true;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Saves texts as one file. @param {string[]} texts @param {string} name */
export function download(texts, name) {
  const href = URL.createObjectURL(new Blob(texts, { type: "application/octet-stream" }));
  html("a", { href, download: `moara-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
