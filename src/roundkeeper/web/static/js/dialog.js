// The one dialog that may be open. Its content is drawn afresh with the rest of the page.

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { notices } from "./notices.js";
import { redraw } from "./store.js";
import { iconButton } from "./widgets.js";

/** @type {{title: string, content: () => Child} | null} */
let current = null;

/**
 * @param {string} title
 * @param {() => Child} content
 */
export function openDialog(title, content) {
  current = { title, content };
  redraw();
}

export function closeDialog() {
  // Closing it before it is removed gives the focus back to whatever opened it.
  document.querySelector("dialog")?.close();
  current = null;
  redraw();
}

export function hasDialog() {
  return current !== null;
}

/** Notices go inside an open dialog, since nothing outside it can be read or pressed. */
export function overlays() {
  if (!current) return notices();
  const shown = current;
  return h(
    "dialog",
    {
      key: shown.title,
      "aria-labelledby": "dialog-title",
      mounted: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
      onclose: () => void (current === shown && closeDialog()),
    },
    h(
      "header",
      null,
      h("h2", { id: "dialog-title" }, shown.title),
      iconButton("close", "Close", closeDialog),
    ),
    h("div.dialog-body", null, shown.content()),
    notices(),
  );
}
