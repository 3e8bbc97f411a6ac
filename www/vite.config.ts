import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath } from "vite";
import { readLessons } from "./build/lessons.ts";
import { frontPage, lessonPage } from "./build/pages.ts";

const root = normalizePath(fileURLToPath(new URL(".", import.meta.url)));
const lessons = readLessons(`${root}lessons`);

/** The pages have no files of their own: Vite gets their HTML from here. */
const pages = new Map([
  [`${root}index.html`, frontPage(lessons)],
  ...lessons.map((one) => [`${root}lessons/${one.slug}/index.html`, lessonPage(one, lessons)] as const),
]);

export default defineConfig({
  root,
  base: "./",
  appType: "mpa",
  plugins: [
    {
      name: "pages",
      resolveId: (id: string): string | undefined => (pages.has(id) ? id : undefined),
      load: (id: string): string | undefined => pages.get(id),
    },
  ],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, reportCompressedSize: false, rolldownOptions: { input: [...pages.keys()] } },
});
