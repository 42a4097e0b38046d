// Offers of a draw, to the engine or across the table.

import { enqueue } from "../core/actions.js";
import { search } from "../core/api.js";
import { control, onClick } from "../core/dom.js";
import { keepRunning } from "../core/job.js";
import { sideName } from "../core/names.js";
import { notify } from "../core/notice.js";
import { hereKey, onUpdate, state, update } from "../core/store.js";
import { t } from "../language/language.js";
import { endGame } from "./sheet.js";
import { isPlayersTurn } from "./turn.js";

const MOVETIME = 400;
/** The engine accepts when it expects no more than this. While stones are in hand it plays on from a level position. */
const ACCEPTS = { placing: 0.35, later: 0.55 };

/** The position in which the engine has been asked. */
let offeredAt = "";

/** An offer lasts as long as its position. @param {string} place */
const agree = (place) =>
  enqueue(() => place === hereKey() && isPlayersTurn() && endGame({ winner: null, reason: "agreement" }));

/** @param {AbortSignal} signal */
async function consider(signal) {
  const {
    view: { hands },
    entry: { record, path },
  } = state;
  const { chances } = await search("advise", { record, path, movetime: MOVETIME }, signal);
  if (signal.aborted) return;
  if (1 - chances <= (hands.some(Boolean) ? ACCEPTS.placing : ACCEPTS.later)) agree(offeredAt);
  else notify(t("drawDeclined"));
  offeredAt = "";
  update();
}

keepRunning(() => offeredAt === hereKey() && isPlayersTurn() && offeredAt, consider);

onClick("offer-draw", () => {
  const place = hereKey();
  if (state.entry.opponent) offeredAt = place;
  else
    notify(t("drawOffered", { side: sideName(state.view.side) }), { label: t("acceptDraw"), act: () => agree(place) });
  update();
});

onUpdate(() => {
  if (offeredAt !== hereKey()) offeredAt = "";
  control("offer-draw").hidden = Boolean(state.entry.drill);
  control("offer-draw").disabled = !isPlayersTurn() || offeredAt !== "";
});
