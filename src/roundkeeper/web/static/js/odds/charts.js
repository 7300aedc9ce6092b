// Drawing a simulation's report or a comparison. Every bar has its figure beside it in words.

/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { capital } from "../widgets.js";

/**
 * @typedef {{share: number, interval: [number, number]}} Chance
 * @typedef {{by: number, interval: [number, number]}} Change
 * @typedef {{wins: Chance, any_death: Chance, wipe: Chance, dropped: Shares}} Side
 * @typedef {Record<string, number>} Shares
 * @typedef {{failed: number, failures: {number: number, error: string}[]}} Failures
 * @typedef {{draws: number, stalemates: number, sides: Record<string, Side>} & Failures} Figures
 * @typedef {{fights: number, seed: number, party: string, round_cap: number,
 *   assumptions: string[], unplayed: string[]}} Heading
 * @typedef {{name: string, dropped: number, died: number, damage_dealt: number,
 *   damage_taken: number, spent: Shares}} Creature
 * @typedef {Heading & Figures & {mean_rounds: number, rounds: Shares,
 *   creatures: Creature[]}} Report
 * @typedef {{wins: Change, any_death: Change, verdict: string}} Difference
 * @typedef {Figures & {value: string | number, difference: Difference | null}} Variant
 * @typedef {Heading & {vary: string, fairest: number | null, variants: Variant[]}} Comparison
 */

const MOST_COLUMNS = 16;
const LEAST_SCALE = 0.05;

/** @param {Report} report */
export function reportCharts(report) {
  const { party, sides, stalemates } = report;
  const wins = Object.entries(sides).map(([name, side]) => odds(`Wins: ${name}`, side.wins));
  const capped = stalemates > 0 && `, and ${percent(stalemates)} reach round ${report.round_cap}`;
  return [
    h(
      "div.chances",
      null,
      wins,
      odds(`A death in ${party}`, sides[party].any_death, true),
      odds(`A wipe of ${party}`, sides[party].wipe, true),
    ),
    report.draws > 0 && h("p", null, `${percent(report.draws)} of fights are draws`, capped, "."),
    h(
      "div.histograms",
      null,
      histogram(`Rounds (mean ${report.mean_rounds.toFixed(1)})`, report.rounds),
      histogram(`How many of ${party} drop`, sides[party].dropped),
    ),
    table(
      ["Creature", "Drops", "Dies", "Deals", "Takes", "Spends"],
      report.creatures.map((each) => [
        each.name,
        percent(each.dropped),
        percent(each.died),
        each.damage_dealt.toFixed(1),
        each.damage_taken.toFixed(1),
        Object.entries(each.spent)
          .map(([thing, mean]) => `${thing} ${mean.toFixed(2)}`)
          .join(", "),
      ]),
    ),
    notes(report, [report]),
  ];
}

/** @param {Comparison} comparison */
export function comparisonCharts(comparison) {
  const { party, variants, fairest, vary } = comparison;
  const ends = variants.flatMap(({ difference }) =>
    difference ? [...difference.wins.interval, ...difference.any_death.interval] : [],
  );
  const scale = Math.max(LEAST_SCALE, ...ends.map(Math.abs));
  const rows = variants.map(({ value, sides, difference }) => [
    [value, h("div.muted.small", null, difference?.verdict ?? "the baseline")],
    .../** @type {const} */ (["wins", "any_death"]).map((figure) => [
      percent(sides[party][figure].share),
      difference && change(difference[figure], scale),
    ]),
  ]);
  return [
    fairest !== null && h("p", null, "Nearest to an even fight: ", h("b", null, fairest), "."),
    table([vary === "all" ? "House rule" : vary, `Wins: ${party}`, "A death"], rows),
    h("p.muted.small", null, "Changes are in points, from the baseline with the same dice."),
    notes(comparison, variants),
  ];
}

/**
 * A thing that happened is never rounded to 0%, nor one that once failed to 100%.
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share >= 0.9995 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/**
 * @param {string} label
 * @param {Chance} chance
 */
function odds(label, { share, interval: [low, high] }, isDanger = false) {
  return [
    h("span", null, label),
    h("b", null, percent(share)),
    gauge({ from: 0, to: share, low, high }, { danger: isDanger }),
    h("span.muted.small", null, `${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)}`),
  ];
}

/**
 * @param {Change} change
 * @param {number} scale The change that fills half the gauge.
 */
function change({ by, interval: [low, high] }, scale) {
  const points = (/** @type {number} */ share) =>
    `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
  const place = (/** @type {number} */ share) => 0.5 + share / scale / 2;
  const bar = { from: place(Math.min(0, by)), to: place(Math.max(0, by)) };
  return [
    h("span.muted.small", null, ` ${points(by)} (${points(low)} to ${points(high)})`),
    gauge({ ...bar, low: place(low), high: place(high) }, { signed: true }),
  ];
}

/**
 * @param {{from: number, to: number, low: number, high: number}} vars Each from 0 to 1.
 * @param {Record<string, boolean>} classes
 */
function gauge(vars, classes) {
  return h("div.gauge", { vars, classes, "aria-hidden": true }, h("i.filled"), h("i.whisker"));
}

/**
 * A long tail, such as stalemates, shares the last column.
 * @param {string} title
 * @param {Shares} shares
 */
function histogram(title, shares) {
  const values = Object.keys(shares).map(Number);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const bulk = Math.max(low, ...values.filter((value) => shares[value] >= 0.01 && value < high));
  const step = Math.ceil((bulk - low + 1) / (MOST_COLUMNS - 1));
  const placeOf = (/** @type {number} */ value) =>
    Math.min(Math.floor((value - low) / step), MOST_COLUMNS - 1);
  const columns = Array(placeOf(high) + 1).fill(0);
  for (const value of values) columns[placeOf(value)] += shares[value];
  const tallest = Math.max(...columns);
  const bars = columns.map((share, place) => {
    const first = low + place * step;
    const last = place === columns.length - 1 ? high : first + step - 1;
    const words = `${first === last ? first : `${first} to ${last}`}: ${percent(share)}`;
    return h(
      "li",
      { title: words, vars: { height: share / tallest } },
      h("i"),
      h("span", { "aria-hidden": true }, first, last > first && last === high && "+"),
      h("span.unseen", null, words),
    );
  });
  return h("section", null, h("h3", null, title), h("ol.histogram", null, bars));
}

/**
 * @param {string[]} titles
 * @param {Child[][]} rows
 */
function table(titles, rows) {
  const heads = titles.map((title) => h("th", { scope: "col" }, title));
  const lines = rows.map(([name, ...cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, lines));
}

/**
 * @param {Heading} heading
 * @param {Failures[]} runs
 */
function notes({ assumptions, unplayed }, runs) {
  const failed = runs.flatMap(({ failed, failures }) => [
    ...failures.map(({ number, error }) => `Fight ${number}: ${error}`),
    ...(failed > failures.length ? [`and ${failed - failures.length} more`] : []),
  ]);
  const list = (/** @type {string} */ title, /** @type {string[]} */ lines) =>
    lines.length > 0 &&
    h(
      "section.small",
      null,
      h("h3", null, title),
      lines.map((line) => h("p", null, capital(line))),
    );
  return [
    list("Fights that failed, and are not in these figures", failed),
    list("Text that was not played", unplayed),
    list("Tactics assumed", assumptions),
  ];
}
