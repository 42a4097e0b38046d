// "See it think": the tree that a textbook search goes through, a step at a time.

import { blank, enqueue } from "../core/actions.js";
import { search } from "../core/api.js";
import { $, all, control, dialog, fieldsOf, html, onClick, setText } from "../core/dom.js";
import { reasonOf } from "../core/notice.js";
import { state } from "../core/store.js";
import { pathTo } from "../core/tree.js";
import { phrase, t } from "../language/language.js";
import { drawSearch, valueOf, windowOf } from "./drawing.js";

/** @import { Board, Traced, Visit } from "../core/requests.js" */
/** @import { Step } from "./drawing.js" */

/** The ending of docs/minimax.md, whose whole tree fits on a screen. */
const EXAMPLE = { rules: { game: "tictactoe", rules: {} }, position: "XOX/X.O/.O. x", depth: "3" };
const AUTOPLAY_PAUSE = 700;

const fields = fieldsOf("think-form");
const slider = control("think-step");

/** @type {?{trace: Traced, board: Board, steps: Step[], prunes: boolean}} */
let shown = null;
let controller = new AbortController();
let timer = 0;

/** The search enters a position, goes through its moves, and leaves with a value. @param {Visit[]} visits @param {number} visit @returns {Step[]} */
function stepsFrom(visits, visit) {
  const { children, value } = visits[visit];
  const inner = children.flatMap((child) => stepsFrom(visits, child));
  return [
    ...(children.length || !value ? [{ visit, leaving: false }] : []),
    ...inner,
    ...(value ? [{ visit, leaving: true }] : []),
  ];
}

/** @param {NonNullable<typeof shown>} shown @param {Step} step */
function caption({ trace: { visits }, board, prunes }, { visit, leaving }) {
  const here = visits[visit];
  const values = { side: phrase(board.sides[here.side]), value: valueOf(here), window: windowOf(here) };
  const arrival = here.move
    ? t("think.tries", { side: phrase(board.sides[visits[here.parent].side]), move: here.move })
    : "";
  if (!leaving)
    return [arrival, t(here.side ? "think.min" : "think.max", values), prunes ? t("think.window", values) : ""].join(
      " ",
    );
  if (here.children.length === 0) return `${arrival} ${t("think.leaf", values)}`;
  if (here.cutOff.length) return t("think.cut", { ...values, n: here.cutOff.length });
  return t(visit === 0 ? "think.result" : here.bound === "exact" ? "think.best" : "think.bound", values);
}

/** @param {number} index */
function stepTo(index) {
  if (!shown) return;
  const { trace, board, steps, prunes } = shown;
  index = Math.max(0, Math.min(steps.length - 1, index));
  slider.value = `${index}`;
  const isCutShort = !trace.complete && index === steps.length - 1;
  setText(
    $("think-caption"),
    isCutShort ? t("think.stopped", { n: trace.visits.length }) : caption(shown, steps[index]),
  );
  drawSearch(trace.visits, board, steps.slice(0, index + 1), prunes, (visit) =>
    stepTo(steps.findLastIndex((step) => step.visit === visit)),
  );
  if (index === steps.length - 1) autoplay(false);
}

/** @param {boolean} isOn */
function autoplay(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => stepTo(slider.valueAsNumber + 1), AUTOPLAY_PAUSE) : 0;
  setText($("think-play"), t(isOn ? "pause" : "run"));
}

/** @param {Traced} trace */
function drawCounts({ counts, countLimit }) {
  const number = new Intl.NumberFormat(document.documentElement.lang);
  const most = Math.max(...counts.map(([, count]) => count ?? countLimit));
  for (const [method, count] of counts) {
    $(`count-${method}`).replaceChildren(
      html("b", {}, count === null ? `> ${number.format(countLimit)}` : number.format(count)),
      html("progress", { max: most, value: count ?? countLimit, "aria-hidden": "true" }),
    );
  }
}

async function load() {
  controller.abort();
  const { signal } = (controller = new AbortController());
  const method = fields.method.value;
  const depth = Number(fields.depth.value);
  autoplay(false);
  shown = null;
  for (const stale of all($("think-dialog"), "#think-tree, [id^=count-]")) stale.replaceChildren();
  setText($("think-caption"), t("thinking"));
  try {
    const view =
      fields.source.value === "example" ? await blank(EXAMPLE.rules, { position: EXAMPLE.position }) : state.view;
    const trace = await search("trace", { record: view.record, path: pathTo(view, view.node), depth, method }, signal);
    if (signal.aborted) return;
    shown = { trace, board: view.board, steps: stepsFrom(trace.visits, 0), prunes: method !== "minimax" };
    slider.max = `${shown.steps.length - 1}`;
    drawCounts(trace);
    stepTo(0);
  } catch (error) {
    if (!signal.aborted) setText($("think-caption"), reasonOf(error));
  }
}

onClick("think", () =>
  enqueue(() => {
    fields.source.value = "board";
    fields.depth.value = "2";
    dialog("think-dialog").showModal();
    load();
  }),
);

$("think-form").addEventListener("change", ({ target }) => {
  if (target === fields.source && fields.source.value === "example") fields.depth.value = EXAMPLE.depth;
  load();
});

$("think-dialog").addEventListener("close", () => {
  controller.abort();
  autoplay(false);
});

/** @param {number} index */
function byHand(index) {
  autoplay(false);
  stepTo(index);
}

addEventListener("resize", () => dialog("think-dialog").open && stepTo(slider.valueAsNumber));
slider.addEventListener("input", () => byHand(slider.valueAsNumber));
onClick("think-back", () => byHand(slider.valueAsNumber - 1));
onClick("think-on", () => byHand(slider.valueAsNumber + 1));
onClick("think-end", () => byHand(Infinity));
onClick("think-play", () => {
  if (slider.value === slider.max) stepTo(0);
  autoplay(!timer);
});
