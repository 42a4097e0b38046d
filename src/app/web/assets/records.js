// Opening and saving records. A file goes to the server as bytes, since it may be in any encoding.

import { begin } from "./actions.js";
import { call } from "./api.js";
import { $, html } from "./dom.js";
import { currentReview, state } from "./store.js";

/** The server's limit. A browser reports a refused upload only as a broken connection. */
const MAX_MEGABYTES = 4;

function open({ record }) {
  $("open-dialog").close();
  begin(call("edit", { record }), "review");
}

function entry({ Ok: game, Err }, index) {
  if (Err) return html("li", { class: "error" }, `Game ${index + 1}, ${Err.refused}`);
  const [white, black] = game.names.map((name) => html("bdi", {}, name ?? "?"));
  return html("li", {}, html("button", { type: "button", onclick: () => open(game) },
    `${index + 1}. `, white, " – ", black, `, ${game.ending?.[0] ?? "*"}, ${game.turns.length} plies`));
}

function clear() {
  $("open-error").replaceChildren();
  $("found").replaceChildren();
}

/** @param {Blob} bytes */
async function read(bytes) {
  clear();
  try {
    if (bytes.size > MAX_MEGABYTES << 20) throw new Error(`A record has at most ${MAX_MEGABYTES} MB.`);
    const { games, more } = await call("open", { game: state.view.game }, bytes);
    if (games.length === 1 && games[0].Ok) return open(games[0].Ok);
    $("found").replaceChildren(...games.map(entry));
    if (more) throw new Error(`Only the first ${games.length} games are listed.`);
  } catch (error) {
    $("open-error").textContent = error.message;
  }
}

$("open").addEventListener("click", () => {
  $("open-form").reset();
  clear();
  $("open-dialog").showModal();
});

$("record-file").addEventListener("change", ({ target }) => target.files[0] && read(target.files[0]));
$("open-form").addEventListener("submit", (event) => {
  event.preventDefault();
  read(new Blob([$("record-text").value]));
});

$("save").addEventListener("click", () => {
  const text = (state.mode === "review" && currentReview()?.annotated) || state.view.record;
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `moara-${state.view.game}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
