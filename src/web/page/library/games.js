// The list of games, and stepping from one game of a file to the next.

import { enqueue, resume } from "../core/actions.js";
import { $, control, dialog, download, html, icon, link, onClick, setText } from "../core/dom.js";
import { entries, find, keep, remove } from "../core/library.js";
import { gameTitle, playerName } from "../core/names.js";
import { notify } from "../core/notice.js";
import { onUpdate, state, update } from "../core/store.js";
import { t } from "../language/language.js";
import { startUnasked } from "../play/new-game.js";

/** @import { Stored as Entry } from "../core/library.js" */

/** How many more rows are drawn at a time. */
const PAGE = 100;
let limit = PAGE;

/** @param {Entry} entry */
function players(entry) {
  const names = [playerName(entry, 0), playerName(entry, 1)];
  return names.some(Boolean) ? names.map((name) => name ?? "?") : [gameTitle(entry.summary.game)];
}

/** @param {Entry} entry */
function facts({
  summary: {
    tags: { Event, Date, Round },
    game,
    rules,
    plies,
  },
}) {
  const known = (/** @type {string | undefined} */ tag) =>
    tag && /[^?.-]/.test(tag) && tag !== "moara serve" ? tag : "";
  const changed = Object.keys(rules).length > 0 && t("houseRules");
  const round = known(Round) && t("round", { round: known(Round) });
  return [known(Event), round, known(Date), gameTitle(game), changed, t("plies", { n: plies })]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} id */
const choose = (id) =>
  enqueue(() => {
    const entry = find(id);
    dialog("games-dialog").close();
    return entry && resume(entry);
  });

/** @param {Entry[]} games */
const discard = (games) =>
  enqueue(async () => {
    const deleted = games.flatMap(({ id }) => find(id) ?? []);
    if (deleted.some(({ id }) => id === state.entry.id)) {
      const next = entries().find(({ id }) => !deleted.some((entry) => entry.id === id));
      await (next ? resume(next).catch(() => startUnasked()) : startUnasked());
    }
    remove(deleted);
    const restore = () => {
      for (const entry of deleted) keep(entry, entry.record);
      refresh();
    };
    refresh();
    notify(t("deletedGames", { n: deleted.length }), { label: t("restore"), act: restore });
  });

/** @param {string} label @param {Entry[]} games */
const bin = (label, games) =>
  html(
    "button",
    { class: "quiet bin", "aria-label": label, title: label, onclick: () => discard(games) },
    icon("delete"),
  );

/** @param {Entry} entry */
function row(entry) {
  const {
    id,
    file,
    summary: { result },
  } = entry;
  const names = players(entry).flatMap((name, index) => [index ? " – " : "", html("bdi", {}, name)]);
  return html(
    "li",
    { class: file && "filed" },
    html(
      "button",
      { "data-game": id, "aria-current": id === state.entry.id && "true", onclick: () => choose(id) },
      html("strong", {}, file ? `${file.number}. ` : "", ...names),
      html("b", {}, result === "*" ? "" : result.replaceAll("1/2", "½")),
      html("small", {}, facts(entry)),
    ),
    bin(t("deleteGame"), [entry]),
  );
}

function draw() {
  const all = entries();
  const words = control("games-filter").value.toLowerCase().split(" ");
  const text = (/** @type {Entry} */ entry) =>
    [...players(entry), facts(entry), entry.file?.name].join(" ").toLowerCase();
  const found = all.filter((entry) => words.every((word) => !word || text(entry).includes(word)));
  limit = Math.max(limit, found.findIndex(({ id }) => id === state.entry.id) + 1);
  const rows = found.slice(0, limit).flatMap((entry, index) => {
    const { file } = entry;
    if (!file || file.id === found[index - 1]?.file?.id) return row(entry);
    const games = all.filter((each) => each.file?.id === file.id);
    return [
      html(
        "li",
        { class: "file" },
        html("bdi", {}, file.name),
        html("small", {}, t("gameCount", { n: games.length })),
        bin(t("deleteFile"), games),
      ),
      row(entry),
    ];
  });
  const more = link(t("showMore"), () => {
    limit += PAGE;
    draw();
  });
  $("games-list").replaceChildren(...rows, found.length > limit ? html("li", {}, more) : "");
}

/** The other games of the file that the one on the board came from. @type {{of?: string, ids: string[]}} */
let siblings = { ids: [] };

function refresh() {
  siblings = { ids: [] };
  update();
  draw();
}

/** @param {string[]} messages */
export function openList(messages = []) {
  control("games-filter").value = "";
  setText($("games-messages"), messages.join("\n"));
  limit = PAGE;
  draw();
  if (!dialog("games-dialog").open) dialog("games-dialog").showModal();
  $("games-list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

onClick("games", () => enqueue(() => openList()));
onClick("make-room", () => enqueue(() => openList([t("storageFull")])));
onClick("save-all", () =>
  download(
    entries().map(({ record }) => record),
    "games.pgn",
  ),
);
$("games-filter").addEventListener("input", draw);

/** @param {number} shift */
const neighbour = (shift) => siblings.ids[siblings.ids.indexOf(state.entry.id) + shift];

for (const [id, shift] of /** @type {const} */ ([
  ["previous-game", -1],
  ["next-game", 1],
])) {
  onClick(id, () =>
    enqueue(() => {
      const entry = find(neighbour(shift));
      return entry && resume(entry);
    }),
  );
}

onUpdate(() => {
  const { file, draft, id } = state.entry;
  $("file").hidden = !file || Boolean(draft);
  if (!file) return;
  if (siblings.of !== file.id || !siblings.ids.includes(id)) {
    siblings = {
      of: file.id,
      ids: entries()
        .filter((entry) => entry.file?.id === file.id)
        .map((entry) => entry.id),
    };
  }
  setText($("file-place"), `${file.name} · ${siblings.ids.indexOf(id) + 1}/${siblings.ids.length}`);
  control("previous-game").disabled = !neighbour(-1);
  control("next-game").disabled = !neighbour(1);
});
