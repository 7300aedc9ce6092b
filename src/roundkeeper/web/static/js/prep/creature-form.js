// The short form for a character or a monster. The ruleset says which boxes it has.

/** @import { Child } from "../dom.js" */
/** @import { Field, Group } from "../types.js" */
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { redraw } from "../store.js";
import { button, checkbox, field, form, iconButton, suggestions, textBox } from "../widgets.js";
import { keyInWords } from "./figures.js";

const LONG_EXAMPLE = 14;
const NOT_IN_A_BOX = ["name", "count", "wave", "hidden", "at", "stats"];

/**
 * @param {any} record
 * @param {string} key
 */
function valueAt(record, key) {
  return key.split(".").reduce((inner, step) => inner?.[step], record);
}

/**
 * @param {any} record
 * @param {string} key
 * @param {unknown} value
 */
function setAt(record, key, value) {
  const [first, ...rest] = key.split(".");
  if (rest.length) {
    record[first] ??= {};
    setAt(record[first], rest.join("."), value);
  } else record[first] = value;
  redraw();
}

/**
 * Without its empty boxes, which then take the ruleset's defaults.
 * @param {any} value
 * @returns {any}
 */
function pruned(value) {
  if (typeof value === "string") return value.trim() || undefined;
  if (typeof value !== "object" || value === null) return value ?? undefined;
  const kept = Object.entries(value)
    .map(([key, inner]) => [key, pruned(inner)])
    .filter(([, inner]) => inner !== undefined);
  if (!kept.length) return undefined;
  return Array.isArray(value) ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
}

/**
 * @param {any} record
 * @param {Field & {isShort?: boolean}} asked
 * @param {string} id
 * @returns {Child}
 */
function box(record, asked, id) {
  if (asked.parts.length) return records(record, asked, id);
  const value = valueAt(record, asked.key);
  const items = [value ?? ""].flat();
  // A file may hold more than a box can, such as a weapon's own definition. That is left alone.
  const isPlain = items.every((item) => typeof item !== "object");
  const input = textBox(
    isPlain ? items.join(", ") : "as in the file",
    (typed) => setAt(record, asked.key, typed),
    {
      placeholder: asked.key === "class" ? `needed: ${asked.example}…` : asked.example,
      list: asked.choices.length > 0 && id,
      disabled: !isPlain,
      required: asked.key === "class",
    },
  );
  const classes = {
    wide:
      asked.example.length > LONG_EXAMPLE ||
      (!asked.example && asked.label.length > 3 && !asked.isShort),
  };
  return [
    field(asked.label, input, { classes }),
    asked.choices.length > 0 && suggestions(id, asked.choices),
  ];
}

/**
 * Boxes for whatever else an import or a file gave, so that all of it can be corrected.
 * @param {any} record
 * @param {string[]} asked The keys that have a box already.
 * @returns {Child}
 */
function otherBoxes(record, asked, path = "") {
  return Object.entries(path ? valueAt(record, path) : record).map(([name, value]) => {
    const key = path ? `${path}.${name}` : name;
    if (asked.includes(key) || name.includes(".") || value === undefined) return null;
    if (value?.constructor === Object) return otherBoxes(record, asked, key);
    const label = keyInWords(key.replaceAll(".", " "));
    const isShort = !/notes|trigger|target|miss|special|requirement|keywords|text/.test(name);
    return box(record, { key, label, example: "", choices: [], parts: [], isShort }, key);
  });
}

/**
 * @param {any} record
 * @param {Field} asked
 * @param {string} id
 */
function records(record, asked, id) {
  /** @type {any[]} */
  const list = [record[asked.key] ?? []].flat();
  const keep = (/** @type {any[]} */ kept) => setAt(record, asked.key, kept);
  const name = asked.label.toLowerCase();
  const sets = list.map((item, index) =>
    h(
      "fieldset.fields.wide",
      null,
      h(
        "legend",
        null,
        `${asked.label} ${index + 1}`,
        iconButton("close", `Remove ${name} ${index + 1}`, () =>
          keep(list.filter((_, n) => n !== index)),
        ),
      ),
      typeof item === "object"
        ? [
            asked.parts.map((part) => box(item, part, `${id}-${index}-${part.key}`)),
            otherBoxes(
              item,
              asked.parts.map((part) => part.key),
            ),
          ]
        : h("p.wide", null, item),
    ),
  );
  return [
    sets,
    h(
      "div.wide",
      null,
      button(`Add a ${name}`, () => keep([...list, {}])),
    ),
  ];
}

/**
 * @param {Field[]} fields
 * @param {Group} given
 * @param {string[]} sides
 * @param {(group: Group) => Promise<boolean>} keep Resolves to whether it was accepted.
 * @param {() => void} close
 */
export function creatureForm(fields, given, sides, keep, close) {
  const group = structuredClone(given);
  const { entry } = group;
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    setAt(entry, key, value);
  let isSending = false;
  const submit = async () => {
    if (isSending) return;
    isSending = true;
    if (await keep({ side: group.side.trim(), entry: pruned(entry) })) close();
    isSending = false;
  };
  return () =>
    form(
      "form.fields.creature-form",
      submit,
      field("Name", textBox(entry.name, set("name"), { required: true, autofocus: true }), {
        classes: { double: true },
      }),
      field("How many", textBox(entry.count ?? "1", set("count"), { type: "number", min: 1 })),
      field(
        "Side",
        textBox(group.side, (side) => setAt(group, "side", side), {
          required: true,
          list: "sides",
        }),
      ),
      suggestions("sides", sides),
      fields.map((each) => box(entry, each, `choices-${each.key}`)),
      otherBoxes(entry, [...NOT_IN_A_BOX, ...fields.map((each) => each.key)]),
      field("Later wave", textBox(entry.wave, set("wave"), { placeholder: "on the map at once" }), {
        classes: { double: true },
      }),
      checkbox("Hidden", Boolean(entry.hidden), (isHidden) =>
        setAt(entry, "hidden", isHidden || undefined),
      ),
      h("div.row.wide", null, h("button.primary", null, "Done"), button("Cancel", close)),
    );
}

/**
 * @param {string} title
 * @param {Field[]} fields
 * @param {Group} given
 * @param {string[]} sides
 * @param {(group: Group) => Promise<boolean>} keep
 */
export function openCreatureForm(title, fields, given, sides, keep) {
  openDialog(title, creatureForm(fields, given, sides, keep, closeDialog));
}
