// What the browser tests and the benchmark share: the built site, and the library in a page.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { preview } from "vite";
import type * as Library from "../../www/pkg/snn_wasm.js";

declare global {
  /** The library, in a page that `openLibrary` has prepared. */
  var snn: typeof Library;
}

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The site must work under any path. */
const BASE = "/some/course/";

export const LAUNCH = { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] };

export const siteAt = (port: number): string => `http://127.0.0.1:${port}${BASE}`;

/** Serves `www/dist` as a static host would. Returns the way to stop. */
export async function serveSite(port: number): Promise<() => Promise<void>> {
  const options = { host: "127.0.0.1", port, strictPort: true };
  const server = await preview({
    configFile: false,
    root: `${ROOT}www`,
    base: BASE,
    appType: "mpa",
    preview: options,
  });
  return () => server.close();
}

export function lessonPaths(): string[] {
  return readdirSync(`${ROOT}www/dist/lessons`).map((slug) => `lessons/${slug}/`);
}

/** The other pages, but the front page. */
export function pagePaths(): string[] {
  const folders = readdirSync(`${ROOT}www/dist`).filter((name) =>
    existsSync(`${ROOT}www/dist/${name}/index.html`),
  );
  return folders.map((name) => `${name}/`);
}

export function readScene(name: string): Library.Scene {
  return JSON.parse(readFileSync(`${ROOT}scenes/${name}.json`, "utf8"));
}

/** Loads `www/pkg` into an empty page, as a user's program would. */
export async function openLibrary(page: Page, site: string): Promise<void> {
  // Isolation gives `performance.now` its full resolution.
  const headers = {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  await page.route(`${site}pkg/*`, (route) => {
    const file = route.request().url().split("/").at(-1);
    return route.fulfill(file ? { path: `${ROOT}www/pkg/${file}` } : { contentType: "text/html", headers });
  });
  await page.goto(`${site}pkg/`);
  await page.evaluate("import('./snn_wasm.js').then((library) => (globalThis.snn = library).default())");
}

/** The gzipped size of all that the front page downloads, its worker's files included. */
export async function frontPageBytes(page: Page, site: string): Promise<number> {
  // The page and its worker share one font, which the browser's cache holds.
  const addresses = new Set<string>();
  page.context().on("request", (request) => addresses.add(request.url()));
  await page.goto(site);
  await page.waitForSelector("snn-figure[drawn]");
  await page.waitForLoadState("networkidle");
  const size = (address: string): number =>
    gzipSync(readFileSync(`${ROOT}www/dist/${address.slice(site.length) || "index.html"}`)).length;
  return [...addresses].reduce((total, address) => total + size(address), 0);
}
