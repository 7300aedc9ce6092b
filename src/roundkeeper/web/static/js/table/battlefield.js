// The fight on the map: what pointing and dragging mean, and how a preview is drawn.

/** @import { Child } from "../dom.js" */
/** @import { Band, Preview, Token } from "../types.js" */
/** @import { Drag, How } from "../map/viewport.js" */
import { h } from "../dom.js";
import { Board } from "../map/board.js";
import {
  block,
  centre,
  filled,
  isSquare,
  outline,
  parseSquare,
  tokenAt,
  UNIT,
} from "../map/squares.js";
import { dismiss, notify } from "../notices.js";
import { creatures, isGm, isMine, redraw, sides, table } from "../store.js";
import { fillFromMap, hasForm } from "./forms.js";
import { give } from "./orders.js";
import {
  afterMove,
  aimAtAnother,
  aimsAtCreatures,
  commit,
  plans,
  preview,
  select,
  selected,
  selection,
  takesOrders,
  toggle,
} from "./selection.js";

export const board = new Board();

export const brush = {
  /** @type {"" | "cover" | "uncover"} */
  verb: "",
  /** @type {string[]} The squares under a drag that has not ended. */
  marked: [],
  /** @type {((square: string) => void) | null} Something else is waiting for a square. */
  pick: null,
};

/**
 * Resolves to the next square that is pointed at, or to nothing if the GM backs out.
 * @param {string} question
 * @returns {Promise<string>}
 */
export function pickASquare(question) {
  select([]);
  notify(question);
  return new Promise((resolve) => {
    brush.pick = (square) => {
      brush.pick = null;
      dismiss();
      resolve(square);
    };
  });
}

/** @param {typeof brush.verb} verb */
export function toggleBrush(verb) {
  brush.verb = brush.verb === verb ? "" : verb;
  select([]);
}

export function lookAround() {
  const party = onMap().filter((token) => token.side === table.fight?.party && !token.fallen);
  return give(`gm: uncover all seen from ${party.map((token) => token.at).join(" ")}`);
}

function onMap() {
  return creatures().filter((token) => token.present);
}

/**
 * The clauses that pointing here would give, or none if it would only select.
 * @param {string} square
 * @param {Token | undefined} token
 * @returns {string[]}
 */
function meaning(square, token) {
  const { prompt, fight } = table;
  const { act, offers } = selection;
  const aimed = (/** @type {string[]} */ orders, /** @type {string} */ at) =>
    afterMove(orders.map((order) => order.split("{}").join(at)));
  if (prompt?.kind === "square") return prompt.choices.includes(square) ? [square] : [];
  if (act?.aim) {
    const at = act.aim === "square" ? square : (token?.name ?? (act.aim === "target" && square));
    if (!at) return [];
    const targets = [...new Set([...selection.aimedAt, at])];
    return aimed(targets.length > 1 ? act.orders.slice(0, 1) : act.orders, targets.join(", "));
  }
  if (!fight || !takesOrders()) return [];
  const band = offers?.bands.find((each) => each.squares.includes(square));
  // A big creature moves by its top-left square, which may go to one that it already covers.
  if (token && !token.fallen && !(band && selection.names.includes(token.name))) {
    return token.side === selected()[0].side ? [] : aimed(fight.on_an_enemy, token.name);
  }
  if (!band && !token && featuresOf(square).includes("door")) return afterMove([`open ${square}`]);
  const move = `${band?.verb ?? "move"} ${square}`;
  return band || !token ? [selection.sequelTo ? `${selection.sequelTo}, ${move}` : move] : [];
}

/**
 * A click acts at once, since the pointer has shown its preview on the way. A tap shows it first.
 * @param {string} square
 * @param {How} how
 * @param {Token} [token]
 */
export function point(square, how, token = tokenAt(onMap(), square)) {
  const { prompt } = table;
  if (brush.pick) return brush.pick(square);
  if (brush.verb) return give(`gm: ${brush.verb} ${square}`);
  if (hasForm()) return fillFromMap(square, token?.name);
  if (token && prompt?.choices.includes(token.name)) {
    return give(token.name);
  }
  selection.lastAim = (token && aimsAtCreatures() && token.name) || "";
  if (how.shift && selection.lastAim) return aimAtAnother(selection.lastAim);
  if (token && how.shift && isGm()) return toggle(token.name);
  if (!token && isGm() && !selection.names.length && isDoor(square) && prompt?.kind !== "square") {
    return give(`gm: door ${square}`);
  }
  const clauses = meaning(square, token);
  if (clauses.length) {
    const isSecondTap = selection.isHeld && String(clauses) === String(selection.clauses);
    const isAMove =
      !token &&
      !selection.act &&
      selection.names.length === 1 &&
      !selection.sequelTo &&
      !featuresOf(square).includes("door");
    if (isAMove && how.touch && prompt?.kind === "orders") selection.tapped = clauses[0];
    const needsReview = how.touch || selection.names.length > 1;
    return needsReview && !isSecondTap ? preview(clauses, true) : commit(clauses);
  }
  if (token && isMine(token.name)) {
    const isOnlyOne = isGm() && table.fight?.declares && selection.names.join() === token.name;
    return select(isOnlyOne ? [] : [token.name]);
  }
  return isGm() && !selection.act && select([]);
}

/** @param {string} square */
function featuresOf(square) {
  const [column, row] = parseSquare(square);
  return table.map.legend[[...table.map.rows[row]][column]];
}

/** @param {string} square */
function isDoor(square) {
  return featuresOf(square).some((is) => is.endsWith("door"));
}

/** @param {string | null} square */
function hover(square) {
  if (selection.isHeld || hasForm() || brush.verb) return;
  const clauses = square ? meaning(square, tokenAt(onMap(), square)) : [];
  if (String(clauses) !== String(selection.clauses)) preview(clauses, false);
}

/**
 * @param {string} from
 * @param {How} how
 * @returns {Drag | null}
 */
function drag(from, how) {
  const token = tokenAt(onMap(), from);
  const mark = (/** @type {string[]} */ squares) => {
    brush.marked = squares;
    redraw();
  };
  /** @type {(area: (to: string) => string[], act: (to: string) => unknown) => Drag} */
  const dragging = (area, act) => ({
    move: (to) => mark(area(to)),
    cancel: () => mark([]),
    end(to) {
      mark([]);
      act(to);
    },
  });
  const sweep = (/** @type {string} */ to) => block(from, to);
  if (!isGm()) return null;
  if (brush.verb) return dragging(sweep, (to) => give(`gm: ${brush.verb} ${from}-${to}`));
  if (how.shift) {
    const caught = (/** @type {string[]} */ squares) =>
      onMap().filter((each) => !each.fallen && squares.includes(each.at));
    return dragging(sweep, (to) => select(caught(sweep(to)).map((each) => each.name)));
  }
  if (!token) return null;
  return dragging(
    (to) => [to],
    (to) => to !== from && give(`gm: place ${token.name} ${to}`),
  );
}

/** @type {WeakMap<object, Child>} */
const drawn = new WeakMap();

/**
 * @param {object} source
 * @param {() => Child} draw
 */
function once(source, draw) {
  if (!drawn.has(source)) drawn.set(source, draw());
  return drawn.get(source);
}

/** @param {Band[]} bands */
function drawBands(bands) {
  /** @type {string[]} */
  const within = [];
  const taken = onMap().map((token) => token.at);
  return bands.map((band, index) => {
    within.push(...band.squares);
    return h(
      `g.band.band-${index}`,
      null,
      h("path.fill", { d: filled(band.squares) }),
      h("path.edge", { d: outline(within, taken) }),
    );
  });
}

/**
 * @param {Preview} seen
 * @param {string} name
 * @param {string} [square] Where it stands, if not at the end of its path.
 */
function placeOf(seen, name, square = seen.paths[name]?.at(-1)) {
  const token = table.tokens.get(name);
  return centre(square ?? token?.at ?? "A1", token?.span);
}

/** @param {Preview} seen */
function drawLines(seen) {
  const routes = Object.entries(seen.paths).map(([name, path]) => {
    const token = table.tokens.get(name);
    const points = [token?.at, ...path].map((square) => placeOf(seen, name, square));
    return h("g.route", null, h("polyline", { points: points.join(" ") }));
  });
  const blows = seen.strikes.map(({ who, target }) => {
    const [[x1, y1], [x2, y2]] = [placeOf(seen, who), placeOf(seen, target)];
    const inset = 14 / (Math.hypot(x2 - x1, y2 - y1) || 1);
    const [dx, dy] = [(x2 - x1) * inset, (y2 - y1) * inset];
    return h("line.blow", { x1: x1 + dx, y1: y1 + dy, x2: x2 - dx, y2: y2 - dy });
  });
  return [routes, blows];
}

/** @param {Preview} seen */
function drawEnds(seen) {
  const ends = Object.keys(seen.paths).map((name) => {
    const token = table.tokens.get(name);
    const [x, y] = placeOf(seen, name);
    const r = ((token?.span ?? 1) * UNIT) / 2 - 7;
    const ghost = h("rect", { x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: 13 });
    return h("g.route", null, ghost, h("text", { x, y }, token?.label));
  });
  const warnings = seen.provokes.map(([, foe]) => {
    const [x, y] = placeOf(seen, foe);
    const mark = [h("path", { d: "M0-10L10 7H-10z" }), h("text", { y: 1.5 }, "!")];
    return h("g.warning", { transform: `translate(${x - 11} ${y - 13})` }, mark);
  });
  return [ends, warnings];
}

/** @param {string[]} squares */
export function drawArea(squares, look = "area") {
  const shapes = [h("path.fill", { d: filled(squares) }), h("path.edge", { d: outline(squares) })];
  return h(`g.${look}`, null, shapes);
}

function drawZones() {
  return Object.entries(table.areas).map(([name, squares]) => {
    const [x, y] = parseSquare(squares[0]).map((place) => place * UNIT);
    return [drawArea(squares, "zone"), h("text.zone-name", { x: x + 1, y: y - 5 }, name)];
  });
}

export function bandsShown() {
  const isFree = takesOrders() && !selection.act && !hasForm();
  return isFree ? (selection.offers?.bands ?? []) : [];
}

/** @param {Token} token */
export function isActing(token) {
  const cells = Object.hasOwn(table.timeline.rows, token.name)
    ? table.timeline.rows[token.name]
    : [];
  return !table.fight?.declares && cells.some((cell) => cell.startsWith("now"));
}

/** Whose turn it is and whose comes next, in a game that has turns. */
export function turnsNow() {
  const rows = Object.entries(table.timeline.rows);
  const now = creatures().find(isActing)?.name;
  const after = rows.slice(rows.findIndex(([name]) => name === now) + 1);
  return { now, next: after.find(([, cells]) => !cells.at(-1))?.[0] };
}

/** On a big map, close in on those who are fighting. */
export function frameTheFight() {
  const standing = onMap().filter((token) => !token.fallen);
  const seen = standing.filter((token) => !token.hidden);
  board.viewport.frame((seen.length ? seen : standing).map((token) => token.at));
}

/**
 * @param {Child} [panels]
 * @param {() => void} [mounted]
 */
export function battlefield(panels, mounted = frameTheFight) {
  const { prompt } = table;
  const seen = selection.preview;
  const bands = bandsShown();
  const struck = seen?.strikes.map((each) => each.target) ?? [];
  const targets = [...struck, ...(seen?.caught ?? []), ...selection.aimedAt];
  const choices = prompt?.choices ?? [];
  return board.draw({
    key: table.fight?.id,
    map: table.map,
    covered: table.covered,
    areas: table.areas,
    tokens: onMap(),
    sides: sides(),
    handlers: { point, hover, drag },
    marks: (token) => ({
      selected: selection.names.includes(token.name),
      acting: isActing(token),
      targeted: targets.includes(token.name) || choices.includes(token.name),
    }),
    below: [
      once(table.areas, drawZones),
      bands.length > 0 && once(bands, () => drawBands(bands)),
      prompt?.kind === "square" &&
        once(prompt, () => drawArea(prompt.choices.filter(isSquare), "band")),
      h(
        "g.planned",
        null,
        // Once the round is under way, creatures have left the squares that their plans start from.
        table.timeline.now === null &&
          plans().map((plan) => [drawArea(plan.area), drawLines(plan), drawEnds(plan)]),
      ),
      seen && once(seen, () => [drawArea(seen.area), drawLines(seen)]),
    ],
    above: [seen && drawEnds(seen), drawArea(brush.marked, "marquee")],
    panels,
    mounted,
  });
}
