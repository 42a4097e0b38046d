// The dialog that starts a game.

import { begin } from "./actions.js";
import { call } from "./api.js";
import { $, html } from "./dom.js";
import { state } from "./store.js";

const form = $("new-form");
const fields = form.elements;
const LEVEL_NAMES = ["beginner", "casual", "strong", "expert", "full strength"];

/** Starts the game that the form describes. */
function start() {
  const [level, movetime] = [Number(fields.level.value), Number(fields.movetime.value)];
  const seed = 1 + Math.floor(Math.random() * 1e9);
  const opponent = fields.side.value === "both" ? null : { side: 1 - Number(fields.side.value), level, movetime, seed };
  const name = (side) => (opponent.side === side ? `moara level ${level}` : "Human");
  const request = {
    game: fields.game.value,
    date: new Date().toISOString().slice(0, 10).replaceAll("-", "."),
    ...(opponent && { white: name(0), black: name(1) }),
    ...(fields.here.checked && !$("from-here").hidden && { position: state.view.position }),
  };
  return begin(call("new", request), "play", opponent);
}

function refresh() {
  const game = state.games.find(({ name }) => name === fields.game.value);
  [$("first-side").textContent, $("second-side").textContent] = game.sides;
  $("level-name").textContent = `${fields.level.value}: ${LEVEL_NAMES[Math.floor(fields.level.value / 5)]}`;
  $("engine-fields").disabled = fields.side.value === "both";
  $("from-here").hidden = game.name !== state.view?.game || state.view.legal.length === 0;
}

function offer(name) {
  fields.game.replaceChildren(...state.games.map((game) => html("option", { value: game.name }, game.title)));
  fields.game.value = name;
  fields.here.checked = false;
  refresh();
}

/** Starts a game with the usual choices. @param {string} name */
export function startUnasked(name) {
  offer(name);
  return start();
}

$("new-game").addEventListener("click", () => {
  const { opponent, view } = state;
  if (opponent) {
    fields.side.value = 1 - opponent.side;
    fields.level.value = opponent.level;
    fields.movetime.value = opponent.movetime;
  }
  offer(view.game);
  $("new-dialog").showModal();
});

form.addEventListener("input", refresh);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  $("new-dialog").close();
  start();
});
