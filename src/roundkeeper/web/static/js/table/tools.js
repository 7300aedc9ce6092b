// The GM's occasional jobs, each in a dialog: corrections, reinforcements and keeping the party.

/** @import { RulesetChoices } from "../types.js" */
import { request } from "../api.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { notify } from "../notices.js";
import { openCreatureForm } from "../prep/creature-form.js";
import { creatures, redraw, sides, table } from "../store.js";
import { button, checkbox, field, form, grouped, select, textBox } from "../widgets.js";
import { give } from "./orders.js";

export async function correctARoll() {
  const listing = await give("rolls");
  if (listing === null) return;
  const rolls = [...listing.matchAll(/^(\d+)\. (.*)$/gm)].reverse();
  const asked = { number: rolls[0]?.[1] ?? "", faces: "", changes: /** @type {string[]} */ ([]) };
  const set = (/** @type {Partial<typeof asked>} */ values) => {
    Object.assign(asked, { changes: [] }, values);
    redraw();
  };
  const propose = async () => {
    const shown = await give(`correct ${asked.number} ${asked.faces}`);
    // Its last line says what to type next, which here is a button.
    set({ changes: shown?.split("\n").slice(0, -1) ?? [] });
  };
  const accept = async () => (await give("confirm")) !== null && closeDialog();
  const change = (/** @type {string} */ line) =>
    h("p", { classes: { added: line[0] === "+", removed: line[0] === "-" } }, line);
  openDialog("Correct a roll", () => {
    if (!rolls.length) return h("p", null, listing);
    const choices = rolls.map((roll) => /** @type {[string, string]} */ ([roll[1], roll[2]]));
    return [
      form(
        "form.fields",
        propose,
        field(
          "The roll",
          select(asked.number, choices, (number) => set({ number })),
          { classes: { wide: true } },
        ),
        field(
          "What it really showed",
          textBox(asked.faces, (faces) => set({ faces }), { required: true, autofocus: true }),
        ),
        h("button.end", null, "See what changes"),
      ),
      asked.changes.length > 0 && [
        h("div.changes", null, asked.changes.map(change)),
        h(
          "div.row",
          null,
          button("Confirm", accept, { kind: "primary" }),
          button("Leave it", closeDialog),
        ),
      ],
    ];
  });
}

export function reinforce() {
  const wanted = { count: "1", at: "", hidden: false };
  const set = (/** @type {Partial<typeof wanted>} */ values) =>
    Object.assign(wanted, values) && redraw();
  const place = () => `${wanted.at.trim() && ` at ${wanted.at}`}${wanted.hidden ? " hidden" : ""}`;
  const send = async (/** @type {string} */ line) => (await give(line)) !== null && closeDialog();
  const invent = async () => {
    /** @type {RulesetChoices[] | null} */
    const rulesets = await request("prep/rulesets");
    const rules = rulesets?.find((each) => each.id === table.fight?.ruleset);
    if (!rules) return;
    const group = { side: sides()[1] ?? sides()[0], entry: { count: wanted.count } };
    openCreatureForm("A new monster", rules.monster, group, sides(), async ({ side, entry }) => {
      return (await give(`gm: add ${JSON.stringify(entry)}${place()} to ${side}`)) !== null;
    });
  };
  openDialog("Reinforcements", () => {
    const foes = creatures().filter((token) => token.side !== table.fight?.party);
    const waves = [...new Set(creatures().map((token) => token.wave))].filter(Boolean);
    return [
      h(
        "div.fields",
        null,
        field(
          "How many",
          textBox(wanted.count, (count) => set({ count }), { type: "number", min: 1 }),
        ),
        field(
          "At square",
          textBox(wanted.at, (at) => set({ at }), { placeholder: "their side’s edge" }),
        ),
        checkbox("Hidden", wanted.hidden, (hidden) => set({ hidden })),
      ),
      h(
        "div.chips",
        null,
        waves.map((wave) =>
          button(`Bring in ${wave}`, () =>
            send(`gm: enter ${wave}${wanted.at.trim() && ` at ${wanted.at}`}`),
          ),
        ),
        grouped(foes, (token) => token.group).map(([kind]) =>
          button(`Add ${kind}`, () => send(`gm: add ${wanted.count} ${kind}${place()}`)),
        ),
        button("A new monster…", invent),
      ),
    ];
  });
}

export function keepParty() {
  let name = table.fight?.party ?? "party";
  const keep = async () => {
    const kept = await request("party", { name });
    if (!kept) return;
    closeDialog();
    notify(`The party is kept, wounds and all, in ${kept.path}`);
  };
  const rename = (/** @type {string} */ typed) => {
    name = typed;
  };
  openDialog("Keep the party", () => [
    h(
      "p.muted",
      null,
      "It is offered when you prepare an encounter. One of the same name is replaced.",
    ),
    form(
      "form.fields",
      keep,
      field("Name", textBox(name, rename, { required: true, autofocus: true })),
      h("button.primary.end", null, "Keep"),
    ),
  ]);
}
