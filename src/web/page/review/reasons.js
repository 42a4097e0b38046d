// Asks why a move is good or bad, and words the answer.

import { search } from "../core/api.js";
import { t } from "../language/language.js";

/** @import { Explain, MoveReason, Tactic } from "../core/requests.js" */

/** @param {Explain} question @param {AbortSignal} signal */
export const explain = async (question, signal) => (await search("explain", question, signal)).reason;

/** @param {Tactic} tactic */
function tacticText(tactic) {
  const [a, b] = "points" in tactic ? tactic.points : [];
  return t(`tactic.${tactic.kind}`, { ...tactic, a, b, n: "moves" in tactic ? tactic.moves : 0 });
}

/** @param {MoveReason} reason */
export function reasonText(reason) {
  if (reason.kind === "cramps") {
    const [own, other] = reason.slides;
    const [betterOwn, betterOther] = reason.better_slides;
    return t("why.cramps", { ...reason, own, other, betterOwn, betterOther });
  }
  return t(`why.${reason.kind}`, { ...reason, tactic: "tactic" in reason ? tacticText(reason.tactic) : "" });
}
