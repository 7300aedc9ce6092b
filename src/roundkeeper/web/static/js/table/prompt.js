// What the fight is waiting for, drawn from the prompt's kind alone.

/** @import { Child } from "../dom.js" */
/** @import { Form, Plea, Prompt, Seat } from "../types.js" */
import { h } from "../dom.js";
import { isSquare } from "../map/squares.js";
import { isGm, table } from "../store.js";
import { button, capital, form, icon, keyHint, prose } from "../widgets.js";
import { turnsNow } from "./battlefield.js";
import { openForm, titleOf } from "./forms.js";
import { give, tell } from "./orders.js";
import { selection } from "./selection.js";
import { keepParty, nextFight } from "./tools.js";

const MOST_BUTTONS = 16;
/** A prompt that asks for the GM's typed orders gets buttons for the usual ones. */
const BY_HAND = /with (`\w+` and )?`gm:`( orders)?/;

function byHand() {
  const edit = (/** @type {string} */ name) => button(capital(name), () => openForm("edits", name));
  return [
    button("Roll dice", () => openForm("table", "dice")),
    ["damage", "push", "condition"].map(edit),
  ];
}

/** For a screen that has nothing to answer. */
export function whoIsAwaited() {
  const { awaited, you } = table;
  if (awaited.length) return `Waiting for ${awaited.join(", ")}`;
  const { now, next = "" } = turnsNow();
  return now ? `${now}’s turn${you.names.includes(next) ? `. You are next, ${next}` : ""}` : "";
}

/**
 * The label and line of the button that moves the fight on, if this seat has one.
 * @returns {[string, string] | null}
 */
export function onward() {
  const { prompt, fight } = table;
  if (!prompt || !fight) return null;
  if (prompt.kind === "dice") return ["Roll for me", prompt.default];
  if (prompt.kind !== "orders") return [capital(prompt.default), prompt.default];
  const isATurn = !fight.declares && prompt.actors.length > 0;
  if (!isGm()) return isATurn ? ["End turn", prompt.default] : null;
  // Before the start, `next` would also play a round or a turn for which nobody has given orders.
  if (!fight.started) return ["Begin", "begin"];
  return ["Next", prompt.default];
}

/** @param {Prompt} prompt */
function ordersText(prompt) {
  const { fight, you } = table;
  // The words that close orders are buttons here, and are written as those are.
  const worded = prompt.text
    .replace(BY_HAND, "by hand")
    .replace(/`(\w+)`/g, (_, word) => `\`${labelOf(word)}\``);
  if (isGm())
    return fight?.started || !fight?.declares ? worded : "Ready. `Begin`, or give the first order";
  const waiting = prompt.actors.join(", ");
  if (!fight?.declares) {
    const left = Object.values(table.timeline.rows)
      .flat()
      .find((cell) => cell.startsWith("now"));
    return waiting
      ? `Your turn, ${waiting}${left?.slice("now".length) ?? ""}`
      : whoIsAwaited() || "Waiting for your turn";
  }
  if (waiting) return `Give your order for ${waiting}`;
  if (table.timeline.now !== null) return "The round is being played";
  const hasOrders = you.names.some((name) => table.tokens.get(name)?.order);
  if (hasOrders) return "Your order is in, and secret. You can change it until the GM goes on";
  return fight.started ? "Waiting for the GM" : "Give your order, or wait for the GM to begin";
}

/** Whether the GM can leave this question to a player. */
function isOnAPhone() {
  const { prompt, seats } = table;
  const isAsked = (/** @type {Seat} */ seat) => seat.online && prompt?.actors.includes(seat.name);
  return isGm() && !(prompt?.kind === "orders" && table.fight?.declares) && seats.some(isAsked);
}

/** @param {Prompt} prompt */
function diceControls(prompt) {
  const mounted = (/** @type {HTMLElement} */ input) => {
    const isIdle = !document.activeElement?.matches("input, select, textarea, dialog *, .map");
    if (isIdle && !isOnAPhone() && matchMedia("(pointer: fine)").matches) input.focus();
  };
  const call = prompt.purpose === "attack" ? "hit for 7" : "total 7";
  // A number pad has no space bar, and the sum of like dice does as well as their faces.
  const thrown = /^(?!1d)\d+d\d+([+-]\d+)?$/.test(prompt.dice) ? "their sum" : "what you threw";
  const input = h("input", {
    name: "faces",
    "aria-label": "The faces you threw",
    placeholder: prompt.may_call && isGm() ? `faces, or “${call}”` : thrown,
    inputmode: isGm() ? "text" : "decimal",
    autocomplete: "off",
    required: true,
    mounted,
  });
  // A phone's number pad has no space bar, so a point or a comma parts the faces too.
  const send = (/** @type {any} */ sent) => give(sent.elements.faces.value.replaceAll(".", " "));
  const isCall = prompt.may_call && prompt.purpose === "attack";
  const about = [prompt.actors[0], prompt.purpose];
  return [
    form("form.faces", send, input, h("button.primary", null, "Enter")),
    isCall && ["hit", "miss"].map((word) => button(capital(word), () => give(word))),
    button([icon("die"), "Roll for me"], () => give(prompt.default)),
    isGm() && [
      button("Add a modifier", () => openForm("edits", "modifier", about), { kind: "link" }),
      button("Ignore one", () => openForm("edits", "ignore", about), { kind: "link" }),
    ],
  ];
}

/** Y and N then mean what they say, whichever is the default. */
export function isYesOrNo() {
  return ["yes", "no"].every((word) => table.prompt?.choices.includes(word));
}

/**
 * @param {string} word
 * @param {string} [usually]
 */
function keyFor(word, usually) {
  const key = isYesOrNo() ? { yes: "Y", no: "N" }[word] : usually;
  return key && keyHint(key);
}

/** @param {string} word */
function labelOf(word) {
  return word === table.fight?.moment ? `One ${word}` : capital(word);
}

/** @param {Prompt} prompt */
function controls(prompt) {
  if (prompt.kind === "dice") return diceControls(prompt);
  const main = onward();
  // Ending the turn would throw away a move that the player takes to be made.
  const isUnconfirmed =
    !isGm() && prompt.kind === "orders" && selection.isHeld && !selection.preview?.refusal;
  const isOnTheMap = (/** @type {string} */ word) => prompt.kind === "square" && isSquare(word);
  const others = prompt.choices.filter(
    (word) => word !== main?.[1] && !isOnTheMap(word) && (table.fight?.started || word !== "next"),
  );
  return [
    isGm() && BY_HAND.test(prompt.text) && byHand(),
    prompt.kind === "square" && h("span.muted", null, "Point at the map, or"),
    h(
      "span.row",
      { classes: { many: others.length > MOST_BUTTONS } },
      others.map((word) => button([labelOf(word), keyFor(word)], () => give(word), { key: word })),
    ),
    main &&
      button([main[0], keyFor(main[1], "N")], () => give(main[1]), {
        kind: "primary.onward",
        disabled: isUnconfirmed,
      }),
  ];
}

/** @param {Plea} plea */
function pleaRow(plea) {
  const rule = (/** @type {boolean} */ allowed) => tell("rule", { plea: plea.id, allowed });
  return h(
    "div.plea",
    { key: plea.id },
    h("p.grow", null, h("b", null, plea.line), h("span", null, prose(plea.refusal))),
    button("Allow anyway", () => rule(true)),
    button("No", () => rule(false)),
  );
}

/** Whatever rests the ruleset has, each for the whole party. */
function rests() {
  const { menus, fight } = table;
  const rest = (/** @type {Form} */ verb, /** @type {string} */ line) =>
    button(titleOf(verb), () => give(line), { title: verb.help.replaceAll("`", "") });
  return [
    menus.acts.map(
      (verb) => verb.name.endsWith("-rest") && rest(verb, `${fight?.party}: ${verb.name}`),
    ),
    menus.edits.map((verb) => verb.name === "rest" && rest(verb, `gm: rest ${fight?.party}`)),
  ];
}

export function outcome() {
  const winner = table.fight?.winner;
  return winner ? `The fight is over: ${winner} won` : "The fight is over";
}

export function promptBar() {
  const { prompt, fight } = table;
  const isOver = fight?.over && prompt?.kind === "orders";
  /** @type {Child} */
  let answers = prompt && controls(prompt);
  let text = prompt?.kind === "orders" ? ordersText(prompt) : prompt?.text;
  if (isOver) {
    text = outcome();
    answers = isGm() && [
      button("Play on", () => give("next"), { kind: "plain" }),
      rests(),
      button("Keep the party", keepParty),
      button("Next fight", nextFight, { kind: "primary" }),
    ];
  }
  const isUrgent = prompt && (prompt.kind !== "orders" || (!isGm() && prompt.actors.length > 0));
  return h(
    "section.prompt",
    {
      "aria-label": "Prompt",
      "data-kind": isOver ? "over" : prompt?.kind,
      classes: { urgent: isUrgent && !isOver },
    },
    isGm() && table.desk.pleas.map(pleaRow),
    h(
      "p.question",
      { "aria-live": "polite" },
      prose(capital(text ?? (whoIsAwaited() || "Waiting for the GM"))),
      !isOver && isOnAPhone() && [" ", h("span.tag", null, "on their phone")],
    ),
    h("div.answers", { key: prompt?.key ?? "" }, answers),
  );
}
