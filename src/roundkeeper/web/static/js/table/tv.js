// The view for a TV: what every player may know, and nothing to press.

import { h } from "../dom.js";
import { table } from "../store.js";
import { themeButton } from "../theme.js";
import { battlefield } from "./battlefield.js";
import { log } from "./log.js";
import { outcome, whoIsAwaited } from "./prompt.js";
import { roster } from "./roster.js";
import { timeline } from "./timeline.js";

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
