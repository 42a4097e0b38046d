// Links that carry a position or a game after their "#", which no server is sent.

import { gameOnBoard } from "../analysis/setup.js";
import { begin, edited, enqueue, show } from "../core/actions.js";
import { Refusal, ask, rulesText } from "../core/api.js";
import { all, control, dialog, onClick } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { state } from "../core/store.js";
import { pathTo } from "../core/tree.js";
import { t } from "../language/language.js";
import { add, readFile } from "./records.js";

const FIELDS = ["game", "rules", "position", "moves", "pgn"];

/** @param {URLSearchParams} fields */
async function open(fields) {
  const unknown = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (unknown !== undefined)
    throw new Refusal(t("unknownField", { name: unknown.slice(0, 40), names: FIELDS.join(", ") }));
  const { game = state.catalogue.games[0].name, rules, position, moves, pgn } = Object.fromEntries(fields);
  if (pgn === undefined) {
    const start = await ask("new", { game, rules, position });
    const tried = await edited({ ...start, path: "" }, { try: moves ?? "" });
    // The link's moves are its game.
    const path = pathTo(tried, tried.node);
    const view = await edited(
      { record: start.record, sheet: { ...start.sheet, moves: path }, path },
      { try: tried.pending },
    );
    return begin(view, { mode: "analyse" });
  }
  const file = await readFile(new Blob([pgn]), t("link"), game);
  return moves === undefined || file.entries.length > 1 ? add(file) : show({ ...file.entries[0], path: moves });
}

/** Adds what the address carries to the list, and says whether there was any. */
export async function followLink() {
  if (location.hash.length <= 1) return false;
  let followed = true;
  await open(new URLSearchParams(location.hash.slice(1))).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    notify(t("badLink", { reason: error.message }));
    followed = false;
  });
  // A reload must not add it again.
  history.replaceState(null, "", location.pathname + location.search);
  return followed;
}

addEventListener("hashchange", () => enqueue(() => state.view && followLink()));

/** @param {Record<string, string>} fields */
const linkTo = (fields) =>
  `${location.href.split("#")[0]}#${new URLSearchParams(fields).toString().replace(/%2F|%2C/g, decodeURIComponent)}`;

onClick("share", () =>
  enqueue(async () => {
    const view = await gameOnBoard();
    if (!view) return;
    const {
      summary: { game, rules },
      position,
      record,
    } = view;
    control("position-link").value = linkTo({ game, ...(rulesText(rules) && { rules: rulesText(rules) }), position });
    control("game-link").value = linkTo({ pgn: record.trim(), moves: pathTo(view, view.node) });
    control("position-text").value = position;
    dialog("share-dialog").showModal();
  }),
);

for (const button of all(document, "[data-copies]")) {
  button.addEventListener("click", async () => {
    const field = control(button.dataset.copies ?? "");
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      notify(t("copied"));
    } catch {
      notify(t("copyByHand"));
    }
  });
}
