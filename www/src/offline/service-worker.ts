// Keeps one release of the site, whole. A new one is fetched beside it, and takes over only when no
// page of the old one is left, so old and new files never meet.

import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

/** The build fills it in. */
declare const FILES: { url: string; revision: string; integrity: string }[];
declare const self: {
  registration: { scope: string };
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: true }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: string,
    listener: (event: MessageEvent & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const { scope } = self.registration;

// Workbox names this cache after the scope.
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });
registerRoute(
  ({ url }) => url.href.startsWith(`${scope}mnist/`),
  new CacheFirst({ cacheName: `mnist-${scope}` }),
);

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The only open page may ask for the new release at once. It then reloads.
self.addEventListener("message", (event) => {
  const takeOver = async (): Promise<void> => {
    const pages = await self.clients.matchAll({ includeUncontrolled: true });
    if (pages.filter((page) => page.url.startsWith(scope)).length > 1) event.source?.postMessage("crowded");
    else await self.skipWaiting();
  };
  event.waitUntil(takeOver());
});
