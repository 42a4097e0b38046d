// What stands around the board: the players, their hands, and the bar that shows who is ahead.

import { currentScore } from "../analysis/analysis.js";
import { $, html, redraw } from "../core/dom.js";
import { t } from "../language/language.js";
import { sideName } from "../core/names.js";
import { scoreText, share } from "../core/score.js";
import { onUpdate, state } from "../core/store.js";
import { other } from "../core/tree.js";

/** @import { Side } from "../core/api.js" */

/** @param {Side} side */
const chip = (side) => html("span", { class: `chip side${side}` });

/** The side that the player has, if just one. */
export function ownSide() {
  const { opponent, puzzle } = state.entry;
  return puzzle ? puzzle.side : opponent ? other(opponent.side) : null;
}

/** @param {Side} side */
function nameOf(side) {
  const { opponent, draft, summary: { tags } } = state.entry;
  if (draft) return null;
  if (side === ownSide()) return t("you");
  return opponent ? t("engineName", { level: opponent.level }) : tags[side ? "Black" : "White"];
}

/** @param {HTMLElement} seat @param {Side} side */
function drawSeat(seat, side) {
  const { view, entry: { draft } } = state;
  const given = nameOf(side);
  const name = view.board.paper && given ? `${given} (${sideName(side)})` : given || sideName(side);
  const held = view.board.paper ? 0 : (draft ?? view).hands[side];
  seat.classList.toggle("to-move", draft ? draft.side === side : view.side === side && !view.ending);
  redraw(seat, [side, name, held], () => [
    chip(side),
    html("bdi", { class: "name", title: name }, name),
    html("span", { class: "hand" }, ...Array.from({ length: held }, () => chip(side)),
      held ? html("span", { class: "count" }, t("inHand", { n: held })) : ""),
  ]);
}

function drawBar() {
  const { mode, draft, retry } = state.entry;
  const [bar, score] = [$("bar"), currentScore()];
  bar.hidden = Boolean(draft || retry) || !(mode === "analyse" || (mode === "review" && score));
  if (!score) return;
  const percent = Math.round(100 * share(score));
  $("bar-white").style.height = `${percent}%`;
  bar.setAttribute("aria-valuenow", `${percent}`);
  bar.setAttribute("aria-valuetext", scoreText(score));
}

onUpdate(() => {
  const near = ownSide() ?? 0;
  drawSeat($("near-seat"), near);
  drawSeat($("far-seat"), other(near));
  drawBar();
});
