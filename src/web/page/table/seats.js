// What stands around the board: the players, their hands, and the bar that shows who is ahead.

import { evaluation } from "../analysis/analysis.js";
import { $, html, redraw } from "../core/dom.js";
import { playerName, sideName } from "../core/names.js";
import { scoreText } from "../core/score.js";
import { onUpdate, state } from "../core/store.js";
import { other } from "../core/tree.js";
import { t } from "../language/language.js";
import { drawClocks } from "../play/clock.js";
import { ownSide } from "../play/turn.js";

/** @import { Side } from "../core/requests.js" */

/** @param {Side} side */
const chip = (side) => html("span", { class: `chip side${side}` });

/** @param {Side} side */
function nameOf(side) {
  const { draft, puzzle } = state.entry;
  if (draft) return null;
  return side === puzzle?.side ? t("you") : playerName(state.entry, side);
}

/** @param {HTMLElement} seat @param {Side} side */
function drawSeat(seat, side) {
  const {
    view,
    entry: { draft },
  } = state;
  const given = nameOf(side);
  const name = view.board.paper && given ? `${given} (${sideName(side)})` : given || sideName(side);
  const held = view.board.paper ? 0 : (draft ?? view).hands[side];
  seat.classList.toggle("to-move", draft ? draft.side === side : view.side === side && !view.ending);
  redraw(seat, [side, name, held], () => [
    chip(side),
    html("bdi", { class: "name", title: name }, name),
    html(
      "span",
      { class: "hand" },
      ...Array.from({ length: Math.min(held, view.board.hands[side]) }, () => chip(side)),
      held ? html("span", { class: "count" }, t("inHand", { n: held })) : "",
    ),
    html("span", { class: "clock", role: "timer", "data-side": side }),
  ]);
}

function drawBar() {
  const { mode, draft, retry } = state.entry;
  const bar = $("bar");
  const value = evaluation();
  bar.hidden = Boolean(draft || retry) || !(mode === "analyse" || (mode === "review" && value));
  if (!value) return;
  const percent = Math.round(100 * value.chances);
  $("bar-white").style.height = `${percent}%`;
  bar.title = t("chances", { side: sideName(0), percent });
  bar.setAttribute("aria-valuenow", `${percent}`);
  bar.setAttribute("aria-valuetext", `${scoreText(value.score)}, ${bar.title}`);
}

onUpdate(() => {
  const near = ownSide() ?? 0;
  drawSeat($("near-seat"), near);
  drawSeat($("far-seat"), other(near));
  drawClocks();
  drawBar();
});
