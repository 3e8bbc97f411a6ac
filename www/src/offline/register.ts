// Has the site kept for offline use, and offers a new release when one has arrived.

import { html, render } from "lit";
import { FRONT_PAGE, IS_EMBEDDED } from "../site.ts";
import { attempt } from "../storage.ts";

/** The page's own files come first, in ms. */
const DELAY = 3000;

/** Browsers have none on plain http, and hide it where storage is denied. */
export const workers: ServiceWorkerContainer | undefined = attempt(() => navigator.serviceWorker);

function offer(container: ServiceWorkerContainer, waiting: ServiceWorker): void {
  document.querySelector(".update")?.remove();
  const bar = Object.assign(document.createElement("div"), { className: "update" });
  bar.setAttribute("role", "status");
  const update = (): void => {
    container.addEventListener("controllerchange", () => location.reload());
    container.onmessage = () => say("Close this site’s other tabs first.");
    waiting.postMessage("take over");
  };
  const say = (text: string): unknown =>
    render(
      html`${text} <button type="button" @click=${update}>Reload with it</button>
      <button type="button" @click=${() => bar.remove()}>Later</button>`,
      bar,
    );
  say("A new version of this site is ready.");
  document.querySelector("main")?.prepend(bar);
}

async function register(container: ServiceWorkerContainer): Promise<void> {
  const registration = await container.register(`${FRONT_PAGE}service-worker.js`);
  const look = (): void => {
    if (registration.waiting && registration.active) offer(container, registration.waiting);
    registration.installing?.addEventListener("statechange", look, { once: true });
  };
  registration.addEventListener("updatefound", look);
  look();
}

// Without it the site works as before, online.
if (workers && !IS_EMBEDDED) setTimeout(() => register(workers).catch(() => {}), DELAY);
