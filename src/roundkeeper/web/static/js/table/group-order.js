// A group's order in which some members have targets of their own, given one part after another.

/** @import { Preview } from "../types.js" */
import { onUpdate, table } from "../store.js";
import { give } from "./orders.js";

/** @type {(() => void)[]} */
const waiting = [];

onUpdate(() => {
  // The reply to the order that caused this update is still to come.
  for (const wake of waiting.splice(0)) setTimeout(wake);
});

/**
 * A die or a reaction may break in: the rest is given once that is answered. A refusal, an undo
 * or the end of the round leaves the rest to be ordered by hand.
 * @param {Preview["parts"]} parts
 * @returns {Promise<string | null>} As for one order.
 */
export async function giveInParts(parts) {
  const { fight } = table;
  const isAskedAboutIt = () => table.prompt?.kind !== "orders";
  const isSending = () => document.body.hasAttribute("data-sending");
  const isOff = () =>
    table.desk.can_redo ||
    table.fight?.over ||
    table.fight?.id !== fight?.id ||
    (fight?.started && table.fight?.round !== fight.round);
  const isUp = (/** @type {string[]} */ names) => names.includes(table.prompt?.actors[0] ?? "");

  async function mayGoOn() {
    while (!isOff() && (isAskedAboutIt() || isSending())) {
      await new Promise((go) => (isSending() ? setTimeout(go, 20) : waiting.push(() => go(null))));
    }
    return !isOff();
  }

  /** @type {string[]} */
  const ordered = [];
  for (const { actors, line } of parts) {
    if (ordered.length && !(await mayGoOn())) return null;
    if (ordered.length && !fight?.declares) {
      const endsATurn = isUp(ordered);
      if (endsATurn && ((await give("next")) === null || !(await mayGoOn()))) return null;
      if (!isUp(actors)) continue;
    }
    if ((await give(line)) === null) return null;
    ordered.push(...actors);
  }
  return "";
}
