// Any verb of any ruleset as a form, built from its slots.

/** @import { Form, Part } from "../types.js" */
import { h } from "../dom.js";
import { creatures, redraw, sides, table } from "../store.js";
import {
  button,
  capital,
  checkbox,
  field,
  form,
  iconButton,
  prose,
  suggestions,
  textBox,
} from "../widgets.js";
import { give } from "./orders.js";
import { afterMove, cancelAct, commit, preview, selection, subject } from "./selection.js";

/** @typedef {"acts" | "edits" | "table"} Menu */

const ON_THE_MAP = ["CREATURE", "TARGET", "SQUARE"];
/** @type {Record<string, string>} */
const TITLES = {
  do: "Something else",
  set: "Set a number",
  dice: "Roll dice",
  roll: "Give dice ahead",
};

/** @type {{verb: Form, menu: Menu, owner: string, values: string[], aimed: number} | null} */
let open = null;

selection.isBusy = () => shown() !== null;

/** A creature's form goes with it when another is selected. */
function shown() {
  if (open?.menu === "acts" && open.owner !== selection.names.join()) open = null;
  return open;
}

/** @param {Form} verb */
export function titleOf(verb) {
  return TITLES[verb.name] ?? capital(verb.name.replaceAll("-", " "));
}

/**
 * @param {Menu} menu
 * @param {string} name
 * @param {string[]} [given] Its first values. For an edit, the selected creatures by default.
 */
export function openForm(menu, name, given) {
  const verb = table.menus[menu].find((each) => each.name === name);
  if (!verb) return;
  const isAboutThem = menu !== "acts" && verb.parts[0]?.slot === "CREATURE";
  const values = verb.parts.map((_, index) => given?.[index] ?? "");
  if (isAboutThem && !given) values[0] = subject();
  const aimed = verb.parts.findIndex((part, n) => ON_THE_MAP.includes(part.slot) && !values[n]);
  cancelAct();
  open = { verb, menu, owner: selection.names.join(), values, aimed };
  changed();
}

export function closeForm() {
  const hadOne = shown() !== null;
  open = null;
  if (hadOne) cancelAct();
  return hadOne;
}

export function hasForm() {
  return shown() !== null;
}

/**
 * Put what was pointed at into the slot in hand. A second creature joins the first.
 * @param {string} square
 * @param {string | undefined} name
 */
export function fillFromMap(square, name) {
  const slot = open?.verb.parts[open.aimed]?.slot;
  if (!open || !slot || (slot === "CREATURE" && !name)) return;
  // A name may itself hold a comma, as "Boar, giant" does.
  const listed = `, ${open.values[open.aimed].replace(/, */g, ", ")}, `;
  const placeOf = (/** @type {string} */ each) => listed.indexOf(`, ${each}, `);
  const had = table.names
    .filter((each) => placeOf(each) >= 0)
    .sort((a, b) => placeOf(a) - placeOf(b));
  const names = name && (had.includes(name) ? had.filter((n) => n !== name) : [...had, name]);
  open.values[open.aimed] = slot !== "SQUARE" && names ? names.join(", ") : square;
  const { verb, values } = open;
  const gap = verb.parts.findIndex((part, index) => !part.optional && !values[index]);
  if (ON_THE_MAP.includes(verb.parts[gap]?.slot)) open.aimed = gap;
  else document.getElementById(`box-${gap}`)?.focus();
  changed();
}

/** The words of the order, or nothing while a slot that it needs is empty. */
function clause() {
  if (!open) return "";
  const { verb, values } = open;
  if (verb.parts.some((part, index) => !part.optional && !values[index].trim())) return "";
  const words = verb.parts.map((part, index) =>
    values[index].trim() ? [part.words, part.slot && values[index].trim()] : [],
  );
  return [verb.name, ...words.flat()].filter(Boolean).join(" ");
}

function changed() {
  if (open?.menu === "acts") preview(clause() ? afterMove([clause()]) : [], false);
  redraw();
}

async function submit() {
  const [sent, words] = [open, clause()];
  if (!sent || !words) return;
  const line = sent.menu === "edits" ? `gm: ${words}` : words;
  const answer = await (sent.menu === "acts" ? commit(afterMove([words])) : give(line));
  if (answer !== null && open === sent) closeForm();
}

/** @param {string} slot */
function wordsFor(slot) {
  const all = creatures();
  if (slot === "CREATURE" || slot === "TARGET") {
    const many = open?.menu === "acts" ? ["nearest"] : [...all.map((t) => t.group), ...sides()];
    return [...all.map((token) => token.name), ...many];
  }
  if (slot === "SIDE") return sides();
  if (slot === "WAVE") return all.filter((t) => !t.present).map((t) => t.wave || t.name);
  return selection.offers?.words[slot] ?? table.menus.words[slot] ?? [];
}

/**
 * @param {NonNullable<typeof open>} filling
 * @param {Part} part
 * @param {number} index
 */
function control(filling, part, index) {
  const { values } = filling;
  const set = (/** @type {string} */ value) => {
    values[index] = value;
    changed();
  };
  if (!part.slot) {
    const label = capital(part.words.replaceAll("-", " "));
    return checkbox(label, Boolean(values[index]), (isOn) => set(isOn ? part.words : ""));
  }
  const isOnTheMap = ON_THE_MAP.includes(part.slot);
  const isFirstGap = index === filling.verb.parts.findIndex((_, n) => !values[n]);
  const isPlain = part.words && ["TEXT", "WORDS", "NUMBER"].includes(part.slot);
  const label = capital(isPlain ? part.words : `${part.words} ${part.slot.toLowerCase()}`.trim());
  const box = textBox(values[index], set, {
    id: `box-${index}`,
    list: `slot-${index}`,
    required: !part.optional,
    placeholder:
      isOnTheMap && index === filling.aimed ? "point at the map" : part.optional && "optional",
    onfocus() {
      if (isOnTheMap) filling.aimed = index;
      redraw();
    },
    // On a phone the keyboard would cover the map that is to be pointed at.
    mounted: (/** @type {HTMLElement} */ input) =>
      isFirstGap && !(isOnTheMap && matchMedia("(pointer: coarse)").matches) && input.focus(),
  });
  const isWide = part.slot === "TEXT" || filling.verb.parts.length === 1;
  return [
    field(label, box, { classes: { wide: isWide } }),
    suggestions(`slot-${index}`, wordsFor(part.slot)),
  ];
}

export function orderForm() {
  const filling = shown();
  if (!filling) return null;
  const { verb, menu, owner } = filling;
  const title = titleOf(verb) + (menu === "acts" ? `: ${subject()}` : "");
  return h(
    "section.order-form",
    { key: `${menu} ${verb.name} ${menu === "acts" && owner}`, "aria-label": title },
    h("header", null, h("h2", null, title), iconButton("close", "Close the form", closeForm)),
    h("p.muted.small", null, prose(verb.help)),
    form(
      "form.fields",
      submit,
      verb.parts.map((part, index) => control(filling, part, index)),
      h(
        "div.row.wide",
        null,
        h("button.primary", null, menu === "acts" ? "Give the order" : "Apply"),
        button("Cancel", closeForm),
      ),
    ),
  );
}
