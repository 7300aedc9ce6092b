// A preview in words: the order, whom it provokes or catches, and each attack's chance.

/** @import { Preview, Strike } from "../types.js" */
import { h } from "../dom.js";
import { takeRemedy } from "../notices.js";
import { creatures, isGm, table } from "../store.js";
import { button, capital, checkbox, grouped, icon, keyHint, prose, select } from "../widgets.js";
import { plainly, remedyName } from "./orders.js";
import {
  aimAtAnother,
  aimsAtCreatures,
  cancelAct,
  commit,
  include,
  retarget,
  selection,
} from "./selection.js";

/** @param {Strike} strike */
function odds({ chance, bonus }) {
  return chance === null ? `${bonus < 0 ? "" : "+"}${bonus}` : `${chance}%`;
}

/** @param {Strike[]} strikes Those that differ only in their target share a row. */
function strikeRows(strikes) {
  const alike = grouped(strikes, (strike) => JSON.stringify({ ...strike, target: "" }));
  return alike.map(([, same]) =>
    strikeRow({ ...same[0], target: same.map(({ target }) => target).join(", ") }),
  );
}

/** @param {Strike} strike */
function strikeRow(strike) {
  const { target, weapon, times, modifiers, against } = strike;
  const needed = against.reduce((sum, part) => sum + Number.parseInt(part, 10), 0);
  const parts = against.join(", ").replace(/^\+/, "");
  return h(
    "li.strike",
    null,
    h("span.chance", null, odds(strike), h("small", null, "to hit")),
    h(
      "div",
      null,
      h("strong", null, `${target}, with ${weapon}`, times > 1 && ` ×${times}`),
      h("span", null, modifiers.join(", ") || "no modifiers"),
      against.length > 0 &&
        h("span", null, `needs ${needed - strike.bonus} on the die, against ${parts}`),
    ),
  );
}

/**
 * @param {Preview} seen
 * @param {string} name
 */
function memberRow(seen, name) {
  const isIn = !selection.leftOut.includes(name);
  const end = seen.paths[name]?.at(-1);
  const strike = seen.strikes.find((each) => each.who === name);
  const plan = [
    end && `to ${end}`,
    strike && `${odds(strike)} at ${strike.target} with ${strike.weapon}`,
    end && !strike && "no attack",
  ].filter(Boolean);
  const idle = seen.orders[name] ? `stays put: ${seen.orders[name]}` : "does nothing";
  const words = isIn ? plan.join(", ") || idle : "by hand, next";
  const label = h(
    "span.grow",
    null,
    h("strong", null, name),
    h("span.plan", { title: words }, words),
  );
  return h(
    "li",
    { key: name },
    checkbox(label, isIn, (isOn) => include(name, isOn)),
    isIn && isGm() && targetMenu(name),
  );
}

/** @param {string} name */
function targetMenu(name) {
  const side = table.tokens.get(name)?.side;
  const foes = creatures().filter((each) => each.side !== side && each.present && !each.fallen);
  return select(
    selection.targets.get(name) ?? "",
    [["", "Target…"], ...foes.map((foe) => foe.name)],
    (target) => retarget(name, target),
    { "aria-label": `Target of ${name}` },
  );
}

/** @param {Preview} seen */
function details(seen) {
  const isGroup = selection.names.length > 1 && table.prompt?.kind === "orders";
  const warning = (/** @type {string} */ text) =>
    h("p.caution", null, icon("warn"), h("span", null, prose(capital(plainly(text)))));
  if (seen.refusal) return warning(seen.refusal);
  const provoked = grouped(seen.provokes, ([who]) => who).map(([who, pairs]) =>
    warning(
      `${isGroup ? `${who} provokes` : "Provokes"} ${pairs.map(([, foe]) => foe).join(", ")}`,
    ),
  );
  return [
    selection.act?.help && h("p.muted", null, selection.act.help),
    !isGroup &&
      Object.values(seen.orders).map((words) => h("p.muted", null, prose(capital(words)))),
    provoked,
    !provoked.length && Object.keys(seen.paths).length > 0 && h("p.muted", null, "Provokes nobody"),
    seen.area.length > 0 && h("p", null, `Catches ${seen.caught.join(", ") || "nobody"}`),
    isGroup
      ? h("ul.members", null, ...selection.names.map((name) => memberRow(seen, name)))
      : h("ul", null, strikeRows(seen.strikes)),
    seen.notes.map(warning),
  ];
}

/** What to point at, for an act that has been chosen but not aimed. */
export function aimingCard() {
  const { preview: seen, act, aimedAt } = selection;
  if (seen || !act?.aim) return null;
  const first = { creature: "a creature", square: "a square" }[act.aim] ?? "a creature or square";
  const at = aimedAt.length ? `another, besides ${aimedAt.join(", ")}` : first;
  const mayShift = aimsAtCreatures() && matchMedia("(pointer: fine)").matches;
  return h(
    "section.preview.aiming",
    { "aria-label": "Preview" },
    h(
      "div.row",
      null,
      h("p.grow", null, h("b", null, capital(act.label)), `: point at ${at}`),
      button("Cancel", cancelAct),
    ),
    mayShift && h("p.muted.small", null, "For several targets, Shift-click all but the last."),
  );
}

export function previewCard() {
  const { preview: seen, isHeld } = selection;
  if (!seen) return null;
  const insist = async () => (await commit()) === null && takeRemedy();
  return h(
    "section.preview",
    { "aria-label": "Preview", classes: { held: isHeld } },
    h("div.details", { tabindex: isHeld && 0 }, h("h3", null, seen.line), details(seen)),
    isHeld &&
      h(
        "div.row",
        null,
        seen.refusal
          ? seen.can_allow && button(remedyName(), insist, { kind: "grow" })
          : button(["Confirm", keyHint("↵")], () => commit(), { kind: "primary.grow" }),
        !seen.refusal &&
          selection.lastAim &&
          button("Add a target", () => aimAtAnother(selection.lastAim)),
        button("Cancel", cancelAct),
      ),
  );
}
