// Gives the board its scene, and acts on the points that are chosen there.

import { bestOf } from "../analysis/analysis.js";
import { begins, occupants, pointsOf } from "../board/notation.js";
import { createBoard } from "../board/widget.js";
import { $ } from "../core/dom.js";
import { sideName } from "../core/names.js";
import { outcomeOf, trapShare, valueMark, valueText } from "../core/score.js";
import { onUpdate, state, update } from "../core/store.js";
import { t } from "../language/language.js";
import { hintedMove } from "../play/hint.js";
import { retryArrow } from "../review/retry.js";
import { activate, options } from "./gesture.js";

/** @import { Arrow, PointLook } from "../board/widget.js" */
/** @import { Value } from "../analysis/analysis.js" */

/** With this share of losing replies, a drawing move stands out. */
const DANGEROUS = 0.5;

const show = createBoard($("board"), { onChoose: activate, onLift: (held) => update({ held }) });

/** The engine's choice, or what a retry shows. @returns {Arrow[]} */
function arrows() {
  const {
    analysis,
    held,
    view: { pending },
  } = state;
  const advised = analysis?.lines[0]?.moves[0] ?? hintedMove();
  /** @type {?Arrow} */
  const arrow = retryArrow() ?? (advised ? { move: advised } : null);
  if (!arrow || held) return [];
  if (!pending) return [arrow];
  const captures = pointsOf(arrow.move).taken.map((point) => `x${point}`);
  return !arrow.wrong && begins(arrow.move, pending) ? [{ move: captures.join("") }] : [];
}

/** A drawing move shows its share of losing replies in place of its letter. @param {Value} value */
function badge({ score, trap }) {
  if (!trap?.losing || score.kind !== "draw") return { text: valueMark(score), tone: outcomeOf(score) };
  return { text: trapShare(trap), tone: trap.losing >= DANGEROUS * trap.replies ? "trap" : "draw" };
}

onUpdate(() => {
  const {
    view,
    held,
    entry: { draft },
  } = state;
  const { stones, marks } = draft ?? occupants(view.board, view.position);
  const open = options();

  /** @param {string} point @returns {PointLook} */
  function look(point) {
    const content = point in stones ? sideName(stones[point]) : t(point in marks ? "point.blocked" : "point.empty");
    if (draft) return { label: `${point}, ${content}`, role: "editable" };
    const option = open.get(point);
    const role = point === (held ?? pointsOf(view.pending).to) ? "selected" : option?.role;
    const value = option && bestOf(option.tokens.map((token) => view.pending + token));
    const words = [point, content, role && t(`point.${role}`), value && valueText(value.score, value.trap)];
    return { label: words.filter(Boolean).join(", "), role, badge: value && badge(value) };
  }

  show({
    board: view.board,
    stones,
    blocked: Object.keys(marks),
    mills: draft ? [] : view.mills,
    lastMove: draft ? "" : view.pending || view.nodes[view.node].move,
    arrows: draft ? [] : arrows(),
    look,
  });
});
