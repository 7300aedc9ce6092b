// The view for a TV: what every player may know, and nothing to press.

import { h } from "../dom.js";
import { creatures, onUpdate, table } from "../store.js";
import { themeButton } from "../theme.js";
import { battlefield, board, frameTheFight } from "./battlefield.js";
import { log } from "./log.js";
import { outcome, whoIsAwaited } from "./prompt.js";
import { roster } from "./roster.js";
import { timeline } from "./timeline.js";

// Nobody stands by the TV to pan it.
onUpdate((update) => {
  if (location.hash !== "#tv" || !("creatures" in update)) return;
  if (creatures().some((token) => !token.fallen && !board.viewport.shows(token.at)))
    frameTheFight();
});

export function tvTable() {
  const { fight } = table;
  return h(
    "div.table.tv",
    null,
    h(
      "header.toolbar",
      null,
      h("h1.grow", null, fight?.title),
      h("strong", null, fight?.over ? outcome() : whoIsAwaited()),
      themeButton(),
    ),
    h(
      "main",
      null,
      timeline(),
      roster(false),
      h("div.middle", null, battlefield()),
      h("div.side", null, h("div.under", null, log())),
    ),
  );
}
