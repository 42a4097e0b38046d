// Keeping things for good: asks the browser never to clear its storage, and saves and restores it all as one file.

import { enqueue } from "../core/actions.js";
import { $, all, control, download, onClick, setText } from "../core/dom.js";
import { find, isGame, keep, newId } from "../core/library.js";
import { VERSION, keys, read, write } from "../core/storage.js";
import { onUpdate, state, update } from "../core/store.js";
import { t } from "../language/language.js";
import { openList } from "./games.js";

const FORMAT = "moara backup";
/** Ten times what a browser stores. */
const MAX_BYTES = 50 << 20;
/** The keys of what lasts beside the games. */
const PROGRESS = /^(settings|drills|puzzles\.\w+)$/;

/** @type {"unasked" | "asked" | "granted" | "refused"} */
let persistence = "unasked";

/** Some browsers put the question to the player, so it waits until there is a game to keep. */
async function persist() {
  persistence = "asked";
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  persistence = isGranted ? "granted" : "refused";
  update();
}

function backUp() {
  const items = Object.fromEntries(
    keys("")
      .filter((key) => key.startsWith("game.") || PROGRESS.test(key))
      .map((key) => [key, read(key)]),
  );
  download(
    [JSON.stringify({ format: FORMAT, version: VERSION, items })],
    `backup-${new Date().toLocaleDateString("sv")}.json`,
  );
}

/** Lists, such as the solved puzzles, are joined. @param {string} key @param {object} saved */
function mergeProgress(key, saved) {
  const merged = { ...read(key) };
  for (const [name, value] of Object.entries(saved)) {
    merged[name] =
      Array.isArray(value) && Array.isArray(merged[name]) ? [...new Set([...merged[name], ...value])] : value;
  }
  write(key, merged);
}

/** Adds what the file holds, and replaces no game. Gives what there is to say. @param {File} file */
async function restore(file) {
  const backup =
    file.size > MAX_BYTES
      ? null
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => null);
  if (backup?.format !== FORMAT || !backup.items) return [t("notABackup")];
  if (backup.version > VERSION) return [t("newerBackup")];
  const known = new Set(keys("game.").map((key) => read(key)?.record));
  let added = 0;
  let damaged = 0;
  for (const [key, item] of Object.entries(backup.items)) {
    if (PROGRESS.test(key)) {
      mergeProgress(key, item ?? {});
    } else if (!isGame(item)) {
      damaged++;
    } else if (!find(item.id) || !known.has(item.record)) {
      keep(find(item.id) ? { ...item, id: newId() } : item, item.record);
      added++;
    }
  }
  return [t("restored", { n: added }), ...(damaged ? [t("moreErrors", { n: damaged })] : [])];
}

for (const button of all(document, "[data-backs-up]")) button.addEventListener("click", () => enqueue(backUp));
onClick("restore-backup", () => control("backup-file").click());

control("backup-file").addEventListener("change", () => {
  const file = control("backup-file").files?.[0];
  if (!file) return;
  enqueue(async () => {
    const messages = await restore(file);
    control("backup-file").value = "";
    update();
    openList(messages);
  });
});

onUpdate(() => {
  const { plies, result } = state.view.summary;
  if (persistence === "unasked" && plies > 0) persist();
  setText($("kept-here"), t(persistence === "granted" ? "keptForGood" : "mayBeCleared"));
  $("keep-warning").hidden = persistence !== "refused" || result === "*";
});
