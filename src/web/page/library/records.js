// Opening and saving records. A file goes to the engine as bytes, since it may be in any encoding.

import { gameOnBoard } from "../analysis/setup.js";
import { enqueue, show } from "../core/actions.js";
import { Refusal, ask, refusalText, rulesText } from "../core/api.js";
import { $, control, dialog, download, html, onClick, onSubmit, setText } from "../core/dom.js";
import { keepAll, newId } from "../core/library.js";
import { gameTitle } from "../core/names.js";
import { reasonOf } from "../core/notice.js";
import { state } from "../core/store.js";
import { t } from "../language/language.js";
import { openList } from "./games.js";

/** @import { Entry } from "../core/library.js" */

/** The server's limit, less the request around the file. A browser reports a refused upload only as a broken connection. */
const MAX_MEGABYTES = 4;
const ENVELOPE = 1024;
const SHOWN_ERRORS = 20;

/**
 * The games of a file, not yet in the list, and what was wrong with the others.
 * @param {Blob} bytes @param {string} name @param {string} game For a record that names none.
 */
export async function readFile(bytes, name, game) {
  if (bytes.size > (MAX_MEGABYTES << 20) - ENVELOPE) throw new Refusal(t("tooLarge", { megabytes: MAX_MEGABYTES }));
  const { chosen } = state.catalogue;
  const { games, more } = await ask(
    "open",
    { game, rules: chosen?.game === game ? rulesText(chosen.rules) : "" },
    bytes,
  );
  const id = newId();
  const isMany = games.length > 1;
  /** @type {Entry[]} */
  const entries = [];
  /** @type {string[]} */
  const errors = [];
  games.forEach((each, index) => {
    const number = index + 1;
    if ("refused" in each) {
      errors.push(isMany ? t("badGame", { number, reason: refusalText(each) }) : refusalText(each));
    } else {
      const mode = each.summary.plies ? "review" : "analyse";
      entries.push({
        ...each,
        id: newId(),
        mode,
        path: each.sheet.moves,
        ...(isMany && { file: { id, name, number } }),
      });
    }
  });
  if (errors.length > SHOWN_ERRORS)
    errors.splice(SHOWN_ERRORS, Infinity, t("moreErrors", { n: errors.length - SHOWN_ERRORS }));
  if (more) errors.push(t("onlyFirst", { n: games.length }));
  if (entries.length === 0) throw new Refusal(errors.join("\n"));
  return { entries, errors };
}

/** Adds a file's games to the list, and shows the first. @param {Awaited<ReturnType<typeof readFile>>} file */
export async function add({ entries, errors }) {
  const isKept = entries.length === 1 || keepAll(entries);
  await show(entries[0]);
  if (entries.length > 1 || errors.length) openList([...(isKept ? [] : [t("fileNotKept")]), ...errors]);
}

/** @param {Blob} bytes @param {string} name */
const open = (bytes, name) =>
  enqueue(async () => {
    if (!dialog("open-dialog").open) return;
    const file = await readFile(bytes, name, control("record-game").value).catch(reasonOf);
    control("record-file").value = "";
    if (typeof file === "string") return setText($("open-error"), file);
    dialog("open-dialog").close();
    await add(file);
  });

onClick("open", () => {
  // The game on the board says nothing about a file's.
  const { games, chosen } = state.catalogue;
  $("record-game").replaceChildren(
    ...games.map(({ name }) => html("option", { value: name, selected: name === chosen?.game }, gameTitle(name))),
  );
  control("record-text").value = "";
  setText($("open-error"), "");
  dialog("open-dialog").showModal();
});

$("record-file").addEventListener("change", () => {
  const file = control("record-file").files?.[0];
  if (file) open(file, file.name);
});
onSubmit("open-form", () => open(new Blob([control("record-text").value]), t("pasted")));

onClick("save", () =>
  enqueue(async () => {
    const view = await gameOnBoard();
    if (view) download([view.record], `${view.summary.game}.pgn`);
  }),
);
