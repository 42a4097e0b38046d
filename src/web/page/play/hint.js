// Hint: the best move, and why it is good.

import { amend, enqueue } from "../core/actions.js";
import { search } from "../core/api.js";
import { control, onClick } from "../core/dom.js";
import { lookUp } from "../core/job.js";
import { hereKey, onUpdate, state } from "../core/store.js";
import { t } from "../language/language.js";
import { explain } from "../review/reasons.js";
import { isPlayersTurn } from "./turn.js";

const MOVETIME = 500;

let askedAt = "";
const isAsked = () => askedAt === hereKey() && isPlayersTurn();

const hint = lookUp(
  () => isAsked() && askedAt,
  async (signal) => {
    const { record, path } = state.entry;
    const { move } = await search("advise", { record, path, movetime: MOVETIME }, signal);
    return { move, reason: await explain({ record, path: `${path} ${move}` }, signal) };
  },
);

export const hintedMove = () => hint()?.move;

/** @returns {?import("../core/store.js").Status} */
export function hintStatus() {
  if (!isAsked() || state.trouble) return null;
  const found = hint();
  return found
    ? { title: t("hintIs", { move: found.move }), reason: found.reason, tone: "best" }
    : { title: t("thinking") };
}

onClick("hint", () =>
  enqueue(() => {
    askedAt = hereKey();
    amend({ helped: true });
  }),
);

onUpdate(() => {
  if (!isAsked()) askedAt = "";
  control("hint").disabled = !isPlayersTurn() || isAsked();
});
