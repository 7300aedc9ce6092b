// The log. A line opens into its working and its rules.

/** @import { Shape } from "../dom.js" */
/** @import { Line } from "../types.js" */
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { isGm, redraw, table } from "../store.js";
import { button, form, prose } from "../widgets.js";
import { give, tell } from "./orders.js";
import { correctARoll } from "./tools.js";

/** @typedef {{working: string[], rules: {id: string, text: string, source: string}[]}} Working */

/** @type {WeakMap<Line, Working>} */
const opened = new WeakMap();
/** @type {WeakMap<Line, Shape>} */
const drawn = new WeakMap();

/** @param {Line} line */
async function toggle(line) {
  if (!opened.delete(line)) {
    const { result } = await tell("why", { number: line.number });
    if (result) opened.set(line, result);
  }
  drawn.delete(line);
  redraw();
}

async function loadEarlier() {
  const before = table.lines[0].number;
  const { result } = await tell("earlier", { before });
  if (result && table.lines[0]?.number === before) table.lines = [...result, ...table.lines];
  redraw();
}

/**
 * @param {Line} line
 * @param {Working} why
 */
function workingOf(line, { working, rules }) {
  return h(
    "div.working",
    { mounted: (/** @type {Element} */ shown) => shown.scrollIntoView({ block: "nearest" }) },
    working.map((step) => h("p", null, step)),
    isGm() && working.length > 0 && button("Correct a roll", () => correctARoll(line.number)),
    rules.map(({ id, text, source }) => {
      const mark = { "house rule": " (house rule)", ruling: " (our ruling)" }[source] ?? "";
      return h("p.rule", null, h("b", null, id + mark), " ", text);
    }),
  );
}

/** @param {Line} line */
function entry(line) {
  const why = opened.get(line);
  const shape =
    drawn.get(line) ??
    h(
      "li.line",
      { key: line.number, "data-kind": line.kind },
      button(prose(line.text), () => toggle(line), { "aria-expanded": Boolean(why) }),
      why && workingOf(line, why),
    );
  drawn.set(line, shape);
  return shape;
}

/** @type {WeakMap<Line, {count: number, line: Line}>} */
const folds = new WeakMap();

/**
 * A group's declarations, which differ only in whose they are, as one line.
 * @param {Line[]} lines
 */
function folded(lines) {
  const order = (/** @type {Line} */ { text }) => text.slice(text.indexOf(": "));
  /** @type {Line[][]} */
  const runs = [];
  for (const line of lines) {
    const run = runs.at(-1);
    const isAlike = run?.[0].kind === "declared" && line.kind === "declared";
    if (isAlike && order(run[0]) === order(line)) run.push(line);
    else runs.push([line]);
  }
  return runs.map(([first, ...rest]) => {
    if (rest.length && folds.get(first)?.count !== rest.length) {
      const names = [first, ...rest].map(({ text }) => text.split(": ")[0]).join(", ");
      folds.set(first, { count: rest.length, line: { ...first, text: names + order(first) } });
    }
    return (rest.length && folds.get(first)?.line) || first;
  });
}

export function log() {
  const lines = folded(table.lines);
  const items = lines.flatMap((line, index) => [
    line.when !== lines[index - 1]?.when && h("li.when", { key: line.number }, line.when),
    entry(line),
  ]);
  // The scroller's column runs upward, so the browser itself keeps it at the newest line.
  return h(
    "section.log",
    { "aria-label": "Log", tabindex: 0 },
    h(
      "div",
      null,
      lines[0]?.number > 1 && button("Earlier lines", loadEarlier, { kind: "plain" }),
      !lines.length && h("p.empty", null, "Rulings are logged here. Open one to see its working."),
      h("div", { role: "log", "aria-label": "Rulings" }, h("ol", null, items)),
    ),
  );
}

export function orderLine() {
  const send = async (/** @type {any} */ sent) => {
    const input = sent.elements.line;
    const line = input.value;
    const answer = await give(line);
    if (answer === null) return;
    if (input.value === line) input.value = "";
    if (answer)
      openDialog(line, () => h("pre", { tabindex: 0 }, answer.replaceAll("\t", "\n    ")));
  };
  const input = h("input", {
    name: "line",
    id: "order-line",
    "aria-label": "Type an order",
    placeholder: "Type an order, or “help”",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    required: true,
  });
  return form("form.order-line", send, input, h("button", null, "Send"));
}
