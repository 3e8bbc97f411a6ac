import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath, type UserConfig } from "vite";
import { bank } from "./build/bank.ts";
import { checkLinks, readArticles, readLessons } from "./build/lessons.ts";
import { mnist } from "./build/mnist.ts";
import { offlineFiles } from "./build/offline.ts";
import { articlePage, embedPage, frontPage, lessonPage, sandboxPage } from "./build/pages.ts";
import { readPresets } from "./build/presets.ts";

const root = normalizePath(fileURLToPath(new URL(".", import.meta.url)));
const target = ["safari16.4", "firefox114", "chrome111"];

/** The front page runs the same shell on a smaller wasm module. */
function site(isFront: boolean): UserConfig {
  const [lessons, articles] = [readLessons(`${root}lessons`), readArticles(`${root}pages`)];
  checkLinks(
    new Map([
      ...["", "sandbox/", "embed/"].map((path) => [path, undefined] as const),
      ...lessons.map((one) => [`lessons/${one.slug}/`, one] as const),
      ...articles.map((one) => [`${one.slug}/`, one] as const),
    ]),
  );
  const html = isFront
    ? [["", frontPage(lessons)]]
    : [
        ...lessons.map((one) => [`lessons/${one.slug}/`, lessonPage(one, lessons)]),
        ...articles.map((one) => [`${one.slug}/`, articlePage(one)]),
        ["sandbox/", sandboxPage(readPresets(`${root}public/presets`))],
        ["embed/", embedPage()],
      ];
  /** The pages have no files of their own: Vite gets their HTML from here. */
  const pages = new Map(html.map(([path, text]) => [`${root}${path}index.html`, text]));
  return {
    plugins: [
      !isFront && mnist,
      {
        name: "pages",
        resolveId: (id: string): string | undefined => (pages.has(id) ? id : undefined),
        load: (id: string): string | undefined => pages.get(id),
        generateBundle(): void {
          const source = JSON.stringify(bank(lessons));
          this.emitFile({ type: "asset", fileName: "exercises.json", source });
        },
      },
    ],
    resolve: { alias: isFront ? [{ find: /^(\.\.\/)+pkg\//, replacement: `${root}pkg-front/` }] : [] },
    worker: { format: "es" },
    build: {
      target,
      emptyOutDir: !isFront,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      rolldownOptions: { input: [...pages.keys()] },
    },
  };
}

/** A classic script with a fixed name. */
function script(entry: string, name: string, define: Record<string, unknown> = {}): UserConfig {
  const lib = { entry, name: "unused", formats: ["iife" as const], fileName: () => name };
  return {
    define: { ...define, "process.env.NODE_ENV": '"production"' },
    build: { target, lib, emptyOutDir: false },
  };
}

// Each mode is one build, and they run in this order.
const MODES: Record<string, () => UserConfig> = {
  site: () => site(false),
  front: () => site(true),
  embed: () => script("src/embed/tag.ts", "embed.js"),
  offline: () =>
    script("src/offline/service-worker.ts", "service-worker.js", { FILES: offlineFiles(`${root}dist`) }),
};

export default defineConfig(({ mode }) => ({ root, base: "./", appType: "mpa", ...MODES[mode]?.() }));
