// A window over the page.

import { html, render } from "lit";

/** It shows `contents()`, and again on each call of the function that it returns. */
export function showDialog(title: string, contents: () => unknown): () => void {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => dialog.remove());
  const close = html`<button type="button" @click=${() => dialog.close()}>Close</button>`;
  const update = (): void =>
    void render(html`<div class="heading"><h2>${title}</h2>${close}</div>${contents()}`, dialog);
  update();
  dialog.showModal();
  return update;
}

/** A menu's item leaves the focus on the menu, so that it returns there. */
export function closeMenu(event: Event): void {
  const menu = (event.target as Element).closest("details");
  menu?.removeAttribute("open");
  menu?.querySelector("summary")?.focus();
}
