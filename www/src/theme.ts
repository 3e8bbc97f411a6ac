// Light or dark: the system's choice, unless the reader has made their own.
// The page's head applies a stored choice before the first paint.

import { write } from "./storage.ts";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Fires "change" when the theme does. */
export const themeEvents = new EventTarget();

export function isDark(): boolean {
  return root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
}

function announce(): void {
  themeEvents.dispatchEvent(new Event("change"));
}

system.addEventListener("change", announce);
document.querySelector(".theme-switch")?.addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  announce();
  // With storage denied, the choice lasts for this page.
  write("theme", root.dataset.theme);
});

export async function withTheme(theme: "light" | "dark", task: () => Promise<void>): Promise<void> {
  const chosen = root.dataset.theme ?? "";
  root.dataset.theme = theme;
  announce();
  await task();
  root.dataset.theme = chosen;
  announce();
}
