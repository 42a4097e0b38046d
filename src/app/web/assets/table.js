// What stands around the board: the players, their hands, and whose turn it is.

import { $, html, redraw, setText } from "./dom.js";
import { currentGame, isAtEnd, isEnginesTurn, isOnPaper, onUpdate, state } from "./store.js";

const chip = (side) => html("span", { class: `chip side${side}` });

function drawSeat(seat, side) {
  const { view, draft, gesture, opponent } = state;
  const sideName = currentGame().sides[side];
  const given = draft ? null : opponent?.side === 1 - side ? "You" : view.names[side];
  const name = isOnPaper() && given ? `${given} (${sideName})` : given || sideName;
  const placing = gesture.to && !gesture.from && view.side === side;
  const held = isOnPaper() ? 0 : (draft ?? view).hands[side] - (placing ? 1 : 0);
  seat.dataset.side = side;
  seat.classList.toggle("to-move", draft ? draft.side === side : view.side === side && !(isAtEnd() && view.ending));
  redraw(seat, [side, name, held], () => [
    chip(side),
    html("bdi", { class: "name", title: name }, name),
    html("span", { class: "hand" }, ...Array.from({ length: held }, () => chip(side)),
      held ? html("span", { class: "count" }, `${held} in hand`) : ""),
  ]);
}

function task() {
  const { view: { legal }, gesture } = state;
  const [places, moves] = [legal.some((move) => !move.from), legal.some((move) => move.from)];
  if (gesture.from) return "choose where it goes";
  if (isOnPaper()) return "mark a square";
  return `${[places && "place", moves && "move"].filter(Boolean).join(" or ")} a stone`;
}

function status() {
  const { view, draft, gesture, mode, opponent, stalled } = state;
  const mover = currentGame().sides[view.side];
  if (draft) return "Choose points to fill or empty";
  if (gesture.to) return "Mill! Take a marked stone";
  if (isAtEnd() && view.ending) return view.ending.text;
  if (mode !== "play") return `${mover} to move`;
  if (!isAtEnd()) return "An earlier position. Step on to play";
  if (isEnginesTurn()) return stalled ? "moara could not move" : "moara is thinking…";
  return `${opponent ? "Your turn" : mover}: ${task()}`;
}

onUpdate(() => {
  const { view, draft, gesture, opponent } = state;
  const near = opponent?.side === 0 ? 1 : 0;
  drawSeat($("near-seat"), near);
  drawSeat($("far-seat"), 1 - near);
  setText($("game-title"), currentGame().title);
  const last = view.turns[view.ply - 1];
  const text = status();
  redraw($("status"), [last?.move.text, text], () => [html("span", { class: "unseen" }, last ? `${last.move.text}. ` : ""), text]);
  $("status").className = gesture.to ? "urgent" : !draft && isAtEnd() && view.ending ? "over" : "";
});
