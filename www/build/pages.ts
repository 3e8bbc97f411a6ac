// The HTML of each page. Links are relative, so the site works under any path.

import { GUARD } from "./guard.ts";
import type { Article, Lesson } from "./lessons.ts";
import { escapeHtml, inline } from "./markdown.ts";
import { figureTag, paletteCss } from "./rust.ts";

const NAME = "SNN Playground";
const PITCH = "Watch, change and train spiking neural networks, live in your browser.";
const SPIKE = `<svg width="26" height="20" viewBox="0 0 26 20" fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true"><path d="M1 15c6 0 8-4 9.5-13L13 18c4-3 8-4 12-4.5"/></svg>`;
const MOON = `<svg width="18" height="18" viewBox="0 0 18 18" aria-hidden="true"><circle cx="9" cy="9" r="7.5" fill="none" stroke="currentColor" stroke-width="1.5"/><path d="M9 1.5a7.5 7.5 0 0 0 0 15z" fill="currentColor"/></svg>`;
const APPLY_THEME = `try{const d=document.documentElement.dataset;d.theme=JSON.parse(localStorage.getItem("snn-playground:"+new URL(d.root,location).pathname+":theme"))||""}catch{}`;

interface Page {
  title: string;
  description: string;
  /** The way from this page to the front page. */
  root: string;
  style: string;
  body: string;
  script?: string;
  /** Without the bars at its top and its foot. */
  isBare?: boolean;
}

function page({ title, description, root, style, body, script = "main", isBare }: Page): string {
  const header = `<header class="masthead">
  <a class="skip" href="#main">Skip to the content</a>
  <a class="brand" href="${root}">${SPIKE}${NAME}</a>
  <a href="${root}#lessons">Lessons</a>
  <a href="${root}sandbox/">Sandbox</a>
  <a href="${root}your-data/">Your data</a>
  <a href="${root}teachers/">Teachers</a>
  <button type="button" class="theme-switch" aria-label="Switch between light and dark">${MOON}</button>
</header>`;
  const footer = `<footer class="colophon">Every figure here runs on your own device, and nothing leaves it.<br>
  <a class="quiet" href="${root}glossary/">Glossary</a><a class="quiet" href="${root}sources/">Slips in the sources</a><a class="quiet" href="${root}assignment/">Your assignment</a><a class="quiet" href="${root}offline/">Offline and saved work</a>
</footer>`;
  return `<!doctype html>
<html lang="en" data-root="${root}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<meta name="description" content="${escapeHtml(description)}">
<link rel="icon" href="/icon.svg">
<script>${APPLY_THEME}</script>
<style>${paletteCss()}</style>
<link rel="stylesheet" href="/src/styles/site.css">
<link rel="stylesheet" href="/src/styles/${style}.css">
<script type="module" src="/src/${script}.ts"></script>
</head>
<body>
${GUARD}
${isBare ? body : header + body + footer}
</body>
</html>`;
}

function byChapter(lessons: Lesson[], link: (lesson: Lesson) => string): string {
  const chapters = [...new Set(lessons.map((lesson) => lesson.chapter))];
  const list = (chapter: string): string => {
    const items = lessons
      .filter((lesson) => lesson.chapter === chapter)
      .map((lesson) => `<li>${link(lesson)}</li>`);
    return `<div><p class="eyebrow">${chapter}</p><ol>${items.join("")}</ol></div>`;
  };
  return chapters.map(list).join("");
}

export function frontPage(lessons: Lesson[]): string {
  const card = ({ slug, title, summary }: Lesson): string =>
    `<a href="lessons/${slug}/"><strong>${escapeHtml(title)}</strong>${inline(summary)}</a>`;
  const body = `<main id="main">
  <section class="hero">
    <div class="hero-network">${figureTag("front", "bare")}</div>
    <div class="hero-text">
      <h1>${PITCH}</h1>
      <div>
        <a class="start" href="lessons/${lessons[0]?.slug}/">Start with one neuron →</a>
        <p class="prompt">Or stir the network above with your pointer.</p>
      </div>
    </div>
  </section>
  <nav class="course" id="lessons" aria-label="Lessons">${byChapter(lessons, card)}</nav>
</main>`;
  return page({ title: NAME, description: PITCH, root: "./", style: "front", body });
}

export function lessonPage(lesson: Lesson, lessons: Lesson[]): string {
  const link = (to: Lesson | undefined, attributes: string, before = "", after = ""): string =>
    to ? `<a href="../${to.slug}/" ${attributes}>${before}${escapeHtml(to.title)}${after}</a>` : "";
  const index = lessons.indexOf(lesson);
  const body = `<div class="layout">
  <nav class="contents" aria-label="Lessons">
    ${byChapter(lessons, (to) => link(to, to === lesson ? 'aria-current="page"' : ""))}
  </nav>
  <main class="lesson" id="main">
    <h1>${escapeHtml(lesson.title)}</h1>
    <p class="before">${lesson.minutes} minutes. You need ${inline(lesson.before)}<button type="button" class="print">Print</button></p>
    ${lesson.html}
    <nav class="onward" aria-label="Neighbouring lessons">
      ${link(lessons[index - 1], 'rel="prev"', "← ")}${link(lessons[index + 1], 'rel="next"', "", " →")}
    </nav>
  </main>
</div>`;
  return page({
    title: `${lesson.title} · ${NAME}`,
    description: lesson.summary,
    root: "../../",
    style: "lesson",
    body,
  });
}

export function articlePage({ title, summary, html, script, style = "lesson" }: Article): string {
  const body = `<main class="lesson alone" id="main"><h1>${escapeHtml(title)}</h1>${html}</main>`;
  return page({ title: `${title} · ${NAME}`, description: summary, root: "../", style, script, body });
}

export function embedPage(): string {
  const body = `<main id="main"><h1>A figure from ${NAME}</h1><div></div></main>`;
  return page({
    title: NAME,
    description: PITCH,
    root: "../",
    style: "embed",
    script: "embed/main",
    body,
    isBare: true,
  });
}

/** `presets` holds each example's name and title. */
export function sandboxPage(presets: [string, string][]): string {
  const body = `<main id="main"><h1>Sandbox</h1><snn-sandbox presets="${escapeHtml(JSON.stringify(presets))}"></snn-sandbox></main>`;
  const description = "Build any spiking network by hand, share it, and take it to Brian2 or NEST.";
  return page({
    title: `Sandbox · ${NAME}`,
    description,
    root: "../",
    style: "sandbox",
    body,
    script: "sandbox/main",
  });
}
