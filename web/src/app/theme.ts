// Light or dark: the system's choice, until the user makes one.

import { THEME_CHANGED } from "../ui/colours";
import { recall, remember } from "./storage";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply(theme: string): void {
  document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event(THEME_CHANGED));
}

export function startTheme(): void {
  const follow = () =>
    apply(recall("localStorage", "theme") ?? (systemIsDark.matches ? "dark" : "light"));
  systemIsDark.addEventListener("change", follow);
  follow();
}

export function switchTheme(): void {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("localStorage", "theme", theme);
  apply(theme);
}
