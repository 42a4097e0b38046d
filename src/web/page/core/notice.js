// Tells the player something for a while.

import { $, html, link } from "./dom.js";

const SHOWN_FOR = 10_000;
let timer = 0;

export const dismiss = () => $("notice").replaceChildren();

/** @param {string} text @param {{label: string, act: () => unknown}} [offer] */
export function notify(text, offer) {
  const button =
    offer &&
    link(offer.label, () => {
      dismiss();
      offer.act();
    });
  // Behind an open dialog it could be neither read nor pressed.
  (document.querySelector("dialog[open]") ?? $("messages")).append($("notice"));
  $("notice").replaceChildren(html("span", {}, text), button ?? "");
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_FOR);
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

addEventListener("close", () => $("messages").append($("notice")), true);
