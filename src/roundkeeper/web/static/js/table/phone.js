// A player's table: the question, the map, and one of three panels within reach of a thumb.

import { h } from "../dom.js";
import { onUpdate, redraw, table } from "../store.js";
import { themeButton } from "../theme.js";
import { button, prose } from "../widgets.js";
import { battlefield, board } from "./battlefield.js";
import { creaturePanel } from "./creature.js";
import { hasForm } from "./forms.js";
import { bandKey } from "./gm.js";
import { log, orderLine } from "./log.js";
import { aimingCard, previewCard } from "./preview-card.js";
import { promptBar } from "./prompt.js";
import { roster } from "./roster.js";
import { changeSeats } from "./seats.js";
import { select, selected, selection } from "./selection.js";
import { timeline } from "./timeline.js";

const THUMB = 44;
const TABS = ["Act", "Everyone", "Log"];

let tab = TABS[0];

function findMe() {
  const [token] = selected();
  if (token) board.viewport.closeOn(token.at, THUMB);
}

let lastSeenAt = "";

onUpdate(() => {
  const at = (table.you.role === "player" && selected()[0]?.at) || "";
  if (at && lastSeenAt && at !== lastSeenAt && !board.viewport.press) board.viewport.closeOn(at, 0);
  lastSeenAt = at;
});

function ownCreatures() {
  const { names } = table.you;
  const switchTo = (/** @type {string} */ name) => {
    select([name]);
    findMe();
  };
  const chips = names.map((name) =>
    button(name, () => switchTo(name), {
      key: name,
      kind: "chip",
      "aria-pressed": selection.names.includes(name),
    }),
  );
  return (
    names.length > 1 && h("div.chips.own", { role: "group", "aria-label": "Your creatures" }, chips)
  );
}

function tabs() {
  const buttons = TABS.map((name) => {
    const show = () => {
      tab = name;
      redraw();
    };
    return button(name, show, { kind: "plain", "aria-pressed": tab === name });
  });
  return h("nav.tabs", { "aria-label": "Panels" }, buttons);
}

export function phoneTable() {
  const { fight, lines } = table;
  // A blow and its damage are a line each.
  const latest = lines.slice(-2).map(({ text }) => h("span", null, prose(text)));
  // Panels are hidden and not removed, so that what was typed in one is still there.
  const panel = (/** @type {string} */ name) => ({ hidden: tab !== name });
  return h(
    "div.table.phone",
    null,
    h(
      "header.toolbar",
      null,
      h("h1.grow", null, fight?.title),
      fight?.started && h("span.tag", null, fight.round ? `Round ${fight.round}` : "Surprise"),
      button("Seats", changeSeats, { kind: "plain" }),
      themeButton(),
    ),
    h(
      "main",
      { classes: { filling: hasForm() } },
      promptBar(),
      aimingCard(),
      battlefield(
        [bandKey(), latest.length > 0 && h("p.latest", { "aria-hidden": true }, latest)],
        findMe,
      ),
      h(
        "div.panels",
        null,
        previewCard(),
        h("div.panel", panel("Act"), ownCreatures(), creaturePanel()),
        h("div.panel", panel("Everyone"), tab === "Everyone" && timeline(), roster()),
        h("div.panel.fixed", panel("Log"), log(), orderLine()),
      ),
    ),
    tabs(),
  );
}
