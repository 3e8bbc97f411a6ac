// Light or dark: the system's choice, unless the reader has made their own.
// The page's head applies a stored choice before the first paint.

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
  try {
    localStorage.setItem("snn-playground:theme", root.dataset.theme);
  } catch {
    // With storage denied, the choice lasts for this page.
  }
});
