// Light or dark: the device's choice, until the user makes one.

import { recall, remember } from "./memory.js";
import { iconButton } from "./widgets.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function followTheme() {
  prefersDark.onchange = () => {
    root.dataset.theme = recall("theme") ?? (prefersDark.matches ? "dark" : "light");
  };
  prefersDark.dispatchEvent(new Event("change"));
}

export function themeButton() {
  return iconButton("theme", "Light or dark", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    remember("theme", root.dataset.theme);
  });
}
