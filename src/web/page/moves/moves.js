// The move list: the score sheet in two columns, with comments and variations between its rows.

import { amend, enqueue, visit } from "../core/actions.js";
import { $, all, html, link, redraw } from "../core/dom.js";
import { FAULT_MARKS, scoreText } from "../core/score.js";
import { onUpdate, state } from "../core/store.js";
import { phrase, t } from "../language/language.js";

/** @import { Child } from "../core/dom.js" */

/** Deeper variations stop moving to the right. */
const MAX_INDENT = 5;

/** @param {string} text @param {string} tag */
const comment = (text, tag) => (text ? [html(tag, { class: "comment", dir: "auto" }, text)] : []);

/** The author's mark is part of the move. The review's stands apart, in its colour. @param {number} index @param {string} number */
function moveButton(index, number = "") {
  const { move, mark, finding } = state.view.nodes[index];
  const fault = finding && FAULT_MARKS[finding.verdict];
  return html(
    "button",
    { "data-node": index, "data-move": move, onclick: () => visit(index) },
    number && html("small", {}, `${number.replace("...", "…")} `),
    move + mark,
    fault ? html("i", { class: `fault ${finding.verdict}`, title: t(`verdict.${finding.verdict}`) }, fault) : "",
  );
}

/** A line as running text, with its own alternatives under it. @param {number} first @param {number} depth @returns {HTMLElement} */
function variation(first, depth) {
  const { nodes } = state.view;
  const line = html("div", { class: depth < MAX_INDENT ? "variation" : "variation deep" });
  let interrupted = true;
  /** @type {number[]} */
  let rivals = [];
  for (let index = first; index; [index, ...rivals] = nodes[index].children) {
    const node = nodes[index];
    line.append(
      ...comment(node.preface, "span"),
      moveButton(index, interrupted || node.mover === 0 ? node.number : ""),
      ...comment(node.comment, "span"),
      ...rivals.map((rival) => variation(rival, depth + 1)),
    );
    interrupted = Boolean(node.comment) || rivals.length > 0;
  }
  return line;
}

/** @param {Child[]} parts */
const aside = (parts) => (parts.length ? [html("li", { class: "aside" }, ...parts)] : []);

function rows() {
  const {
    nodes,
    summary: { plies, result },
  } = state.view;
  const items = aside(comment(nodes[0].comment, "p"));
  /** @type {?HTMLElement} The row that waits for Black's move. */
  let row = null;
  for (let index = 1; index <= plies; index++) {
    const { mover, number, finding, clock, comment: text } = nodes[index];
    if (mover === 0 || !row)
      items.push((row = html("li", { class: "turn" }, html("span", { class: "number" }, number.replace(/\.+$/, "")))));
    const button = row.appendChild(moveButton(index));
    button.className = `side${mover}`;
    const beside = finding ? scoreText(finding.score) : clock?.replace(/^0:0?/, "");
    if (beside) button.append(html("small", { class: "score" }, beside));
    const rivals = nodes[index - 1].children.filter((child) => child !== index);
    const after = aside([...comment(text, "p"), ...rivals.map((rival) => variation(rival, 0))]);
    items.push(...after);
    if (mover === 1 || after.length) row = null;
  }
  if (result !== "*") items.push(html("li", { class: "result" }, result.replaceAll("1/2", "½")));
  items.push(...aside(nodes[plies].children.map((child) => variation(child, 0))));
  return items.length ? items : [html("li", { class: "none" }, t("noMoves"))];
}

function drawRemarks() {
  const {
    view,
    entry: { remarks = [] },
  } = state;
  const texts = [...new Set([...remarks, ...view.remarks])];
  const isFinal = texts.length > view.remarks.length;
  $("remarks").hidden = texts.length === 0;
  redraw($("remarks"), [texts, isFinal], () => [
    ...texts.map((text) => html("p", {}, phrase(text))),
    isFinal ? link(t("gotIt"), () => enqueue(() => amend({ remarks: [] }))) : "",
  ]);
}

const list = $("moves");

/** Only the list scrolls, so that a phone keeps the board in sight. */
function centre() {
  const [current] = all(list, "[aria-current]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

new ResizeObserver(centre).observe(list);

/** @type {import("../core/requests.js").View | undefined} */
let shown;

onUpdate(() => {
  const { view, entry } = state;
  // While a mistake is retried, the list would give the answer away.
  list.hidden = Boolean(entry.retry);
  drawRemarks();
  if (!redraw(list, [view.record, view.summary.plies], rows) && view === shown) return;
  shown = view;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`[data-node="${view.node}"]`)?.setAttribute("aria-current", "true");
  centre();
});
