// Taking in a paste or a file. Nothing joins the encounter until the GM has looked it over.

/** @import { Child } from "../dom.js" */
/** @import { Ground } from "../types.js" */
import { request } from "../api.js";
import { closeDialog, hasDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { dismiss, refuse } from "../notices.js";
import { redraw } from "../store.js";
import { button, field, fileButton, form, icon } from "../widgets.js";
import { prep } from "./draft.js";
import { creatureReview } from "./review-creatures.js";
import { mapReview } from "./review-map.js";

/**
 * @typedef {object} Reading
 * @property {string} format
 * @property {string} ruleset
 * @property {boolean} is_party
 * @property {{entry: Record<string, any>, unread: string[]}[]} creatures
 * @property {string[]} unread
 * @property {boolean} may_ascend
 * @property {boolean} looks_ascending
 * @property {string} title
 * @property {Ground | null} ground
 * @property {string} crop
 */

/**
 * @typedef {object} Source What was read, and how.
 * @property {boolean | undefined} ascending Undefined until the GM has said.
 * @property {string} crop
 * @property {(how: {ascending?: boolean, crop?: string}) => unknown} readAgain
 * @property {() => void} back
 */

const MEGABYTE = 1024 * 1024;
const LARGEST_TEXT = 5 * MEGABYTE;
const LARGEST_FILE = 100 * MEGABYTE;

let text = "";
/** @type {File | null} The one being read. */
let awaited = null;
/** @type {(() => Child) | null} */
let review = null;

function back() {
  review = null;
  dismiss();
}

function finish() {
  [text, review] = ["", null];
  closeDialog();
}

/**
 * @param {File} file
 * @param {{ascending?: boolean, crop?: string}} [how]
 */
async function read(file, { ascending, crop = "" } = {}) {
  if (file.size > LARGEST_FILE) {
    refuse("This is over the limits: 5 MB of text, or 100 MB for a map with its picture");
    return;
  }
  awaited = file;
  dismiss();
  const how = [prep.draft?.ruleset, ascending ? "ascending" : "as-printed", crop];
  const path = how.map((part) => encodeURIComponent(part ?? "")).join("/");
  /** @type {Reading | null} */
  const reading = await request(`prep/import/${path}`, file);
  if (awaited !== file) return;
  awaited = null;
  if (reading) {
    /** @type {Source} */
    const source = { ascending, crop, back, readAgain: (next) => read(file, next) };
    review = (reading.creatures.length ? creatureReview : mapReview)(reading, source, finish);
  }
  redraw();
}

function readText() {
  return read(new File([text], "paste"));
}

/** @param {DragEvent} event */
function ondragover(event) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

/** @param {DragEvent} event */
function ondrop(event) {
  const files = event.dataTransfer?.files;
  if (!files?.length) return;
  event.preventDefault();
  openImport();
  if (files.length > 1) refuse("Drop one file at a time");
  else read(files[0]);
}

/** @param {ClipboardEvent} event */
function onpaste(event) {
  const pasted = event.clipboardData?.getData("text") ?? "";
  const file = event.clipboardData?.files[0];
  const target = /** @type {HTMLElement} */ (event.target);
  const isTooLong = pasted.length > LARGEST_TEXT;
  const isForABox = hasDialog() || target.matches("input");
  if ((!pasted && !file) || (isForABox && !(isTooLong && target.matches("textarea")))) return;
  event.preventDefault();
  openImport();
  // The box would choke on so much text.
  if (isTooLong) read(new File([pasted], "paste"));
  else if (pasted) {
    text = pasted;
    readText();
  } else if (file) read(file);
}

/** While prep is showing, a paste or a drop anywhere on it is an import. */
export function listenForImports() {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("dragover", ondragover, { signal });
  addEventListener("drop", ondrop, { signal });
  document.addEventListener("paste", onpaste, { signal });
  addEventListener("hashchange", () => listening.abort(), { signal });
}

function intake() {
  const oninput = (/** @type {any} */ event) => {
    text = event.target.value;
    redraw();
  };
  return form(
    "form.intake",
    readText,
    field(
      "Stat blocks, or a party from a spreadsheet",
      h("textarea", {
        value: text,
        oninput,
        rows: 10,
        required: true,
        spellcheck: "false",
        placeholder: "Paste them here, with any prose around them.",
        mounted: (/** @type {HTMLElement} */ box) => box.focus(),
        autofocus: true,
      }),
    ),
    h(
      "div.row",
      null,
      h("button.primary", null, "Read it"),
      fileButton([icon("file"), "Choose a file"], read),
      button("Cancel", closeDialog),
    ),
    h(
      "p.muted.small",
      null,
      "Or drop a file anywhere: text, CSV, .dnd4e, .monster, or a Universal VTT, Watabou or " +
        "donjon map.",
    ),
  );
}

export function openImport() {
  [awaited, review] = [null, null];
  dismiss();
  openDialog("Import", () => [
    awaited && h("p.muted", { role: "status" }, "Reading…"),
    h("div.importing", { key: review ? "review" : "intake" }, review ? review() : intake()),
  ]);
}
