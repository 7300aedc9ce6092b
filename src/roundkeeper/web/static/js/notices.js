// Refusals and brief news, shown without taking the focus.

import { h } from "./dom.js";
import { redraw } from "./store.js";
import { button, capital, icon, iconButton, prose } from "./widgets.js";

const NEWS_LASTS = 6000;

/** @type {{text: string, isRefusal: boolean, remedy?: {label: string, act: () => unknown}} | null} */
let notice = null;

/**
 * @param {string} text
 * @param {{label: string, act: () => unknown}} [remedy]
 */
export function refuse(text, remedy) {
  notice = { text, isRefusal: true, remedy };
  redraw();
}

/** @param {string} text */
export function notify(text) {
  const news = { text, isRefusal: false };
  notice = news;
  setTimeout(() => notice === news && dismiss(), NEWS_LASTS);
  redraw();
}

export function dismiss() {
  const hadOne = notice !== null;
  notice = null;
  redraw();
  return hadOne;
}

export function dismissRefusal() {
  if (notice?.isRefusal) dismiss();
}

/** Do what the refusal that is showing offers, if anything. */
export function takeRemedy() {
  const remedy = notice?.remedy;
  if (!remedy) return;
  dismiss();
  remedy.act();
}

export function notices() {
  const remedy = notice?.remedy;
  return h(
    "div.notices",
    { role: "alert" },
    notice &&
      h(
        "div.notice",
        { classes: { refusal: notice.isRefusal } },
        notice.isRefusal && icon("warn"),
        h("p", null, prose(capital(notice.text))),
        remedy && button(remedy.label, takeRemedy),
        iconButton("close", "Dismiss", dismiss),
      ),
  );
}
