import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath } from "vite";
import { readArticles, readLessons } from "./build/lessons.ts";
import { mnist } from "./build/mnist.ts";
import { articlePage, frontPage, lessonPage, sandboxPage } from "./build/pages.ts";
import { readPresets } from "./build/presets.ts";

const root = normalizePath(fileURLToPath(new URL(".", import.meta.url)));
const lessons = readLessons(`${root}lessons`);

// Each mode is one build. The front page's runs the same shell on a smaller wasm module.
export default defineConfig(({ mode }) => {
  const isFront = mode === "front";
  /** The pages have no files of their own: Vite gets their HTML from here. */
  const pages = new Map<string, string>(
    isFront
      ? [[`${root}index.html`, frontPage(lessons)]]
      : [
          ...lessons.map(
            (one) => [`${root}lessons/${one.slug}/index.html`, lessonPage(one, lessons)] as const,
          ),
          [`${root}sandbox/index.html`, sandboxPage(readPresets(`${root}public/presets`))] as const,
          ...readArticles(`${root}pages`).map(
            (one) => [`${root}${one.slug}/index.html`, articlePage(one)] as const,
          ),
        ],
  );
  return {
    root,
    base: "./",
    appType: "mpa",
    plugins: [
      !isFront && mnist,
      {
        name: "pages",
        resolveId: (id: string): string | undefined => (pages.has(id) ? id : undefined),
        load: (id: string): string | undefined => pages.get(id),
      },
    ],
    resolve: { alias: isFront ? [{ find: /^(\.\.\/)+pkg\//, replacement: `${root}pkg-front/` }] : [] },
    worker: { format: "es" },
    build: {
      emptyOutDir: !isFront,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      rolldownOptions: { input: [...pages.keys()] },
    },
  };
});
