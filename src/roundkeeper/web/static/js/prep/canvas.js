// Prep's map: painting it, and dragging creatures into place.

/** @import { Drag, How } from "../map/viewport.js" */
/** @import { Draft, Ground } from "../types.js" */
import { h } from "../dom.js";
import { Board } from "../map/board.js";
import { swatch } from "../map/ground.js";
import { block, parseSquare, squareName, tokenAt } from "../map/squares.js";
import { redraw } from "../store.js";
import { drawArea } from "../table/battlefield.js";
import { button, capital, select } from "../widgets.js";
import { change, paint, prep, rules, sidesInColour } from "./draft.js";

const COMMON = ["wall", "door", "difficult", "high ground", "floor"];

const board = new Board();
/** Terrain, `cover` or `uncover`; or nothing, for moving creatures. */
let brush = "";
/** @type {string[]} */
let marked = [];
/** The creature that was clicked, and goes wherever is clicked next. */
let lifted = "";
/** @type {WeakMap<Draft, Ground>} */
const grounds = new WeakMap();

/** @param {string[]} squares */
function mark(squares) {
  marked = squares;
  redraw();
}

/**
 * @param {string} name
 * @param {string} square
 */
function place(name, square) {
  const group = prep.placed.findIndex((tokens) => tokens.some((token) => token.name === name));
  const member = prep.placed[group]?.findIndex((token) => token.name === name);
  lifted = "";
  return group >= 0 && change((draft) => draft.groups[group].entry.at.splice(member, 1, square));
}

/** @param {string} square */
function point(square) {
  const token = tokenAt(prep.placed.flat(), square);
  if (brush) change((draft) => paint(draft, [square], brush));
  else if (token) lifted = token.name === lifted ? "" : token.name;
  else if (lifted) place(lifted, square);
  redraw();
}

/**
 * Every square from one to the other, since a quick stroke skips some.
 * @param {string} from
 * @param {string} to
 */
function between(from, to) {
  const [[x1, y1], [x2, y2]] = [parseSquare(from), parseSquare(to)];
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1), 1);
  return Array.from({ length: steps + 1 }, (_, step) =>
    squareName(
      Math.round(x1 + ((x2 - x1) * step) / steps),
      Math.round(y1 + ((y2 - y1) * step) / steps),
    ),
  );
}

/**
 * @param {string} from
 * @param {How} how
 * @returns {Drag | null}
 */
function drag(from, how) {
  const token = tokenAt(prep.placed.flat(), from);
  const [feature, stroke] = [brush, new Set([from])];
  if (!feature && !token) return null;
  let last = from;
  const under = (/** @type {string} */ to) => {
    if (!feature) return [to];
    if (how.shift || feature.endsWith("cover")) return block(from, to);
    for (const square of between(last, to)) stroke.add(square);
    last = to;
    return [...stroke];
  };
  return {
    move: (to) => mark(under(to)),
    cancel: () => mark([]),
    async end(to) {
      const squares = under(to);
      await (feature
        ? change((draft) => paint(draft, squares, feature))
        : place(token?.name ?? "", to));
      mark([]);
    },
  };
}

function palette() {
  const choose = (/** @type {string} */ feature) => {
    [brush, lifted] = [feature, ""];
    redraw();
  };
  const tool = (/** @type {string} */ feature, label = capital(feature)) =>
    button([COMMON.includes(feature) && swatch(feature), label], () => choose(feature), {
      kind: "chip",
      "aria-pressed": brush === feature,
    });
  const others = rules().terrain.filter((feature) => !COMMON.includes(feature));
  return h(
    "div.palette.chips",
    { role: "group", "aria-label": "Brush" },
    tool("", "Move creatures"),
    COMMON.map((feature) => tool(feature)),
    select(others.includes(brush) ? brush : "", [["", "Other terrain…"], ...others], choose, {
      "aria-label": "Other terrain",
    }),
    tool("cover"),
    tool("uncover"),
  );
}

/** @param {Draft} draft */
export function canvas(draft) {
  const { rows, legend, edges = [], picture } = draft;
  const map = grounds.get(draft) ?? { rows, legend, edges, picture };
  grounds.set(draft, map);
  const hint = brush
    ? "Click or drag to paint. With Shift, a drag fills a block."
    : "Drag a creature, or click it and then its square.";
  return h(
    "div.middle",
    null,
    palette(),
    board.draw({
      map,
      covered: draft.covered,
      tokens: prep.placed.flat(),
      sides: sidesInColour(),
      handlers: { point, drag },
      marks: (token) => ({ selected: token.name === lifted }),
      above: drawArea(marked, "marquee"),
      panels: h("p.band-key", null, hint),
    }),
  );
}
