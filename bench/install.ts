// Installs what is committed, in empty folders, in each way that the docs offer.

import { execSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "@playwright/test";
import { ROOT } from "../tests/browser/site.ts";
import { table, verdict } from "./lab.ts";

const SCENE = readFileSync(`${ROOT}scenes/lif.json`, "utf8");
const FIRST_SPIKE = "13.9";
const GIT = pathToFileURL(ROOT).href;
const program = (show: string): string =>
  `import init, { Network } from "snn-playground"; await init(); ${show}(String(new Network(${SCENE}).step(100).times[0]));`;

const run = (command: string, cwd: string): string =>
  execSync(command, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

/** Starts a server, and says whether its page comes to hold `selector`. */
async function shows(browser: Browser, command: string, cwd: string, selector: string): Promise<boolean> {
  const server = spawn(command, { cwd, shell: true, detached: true, env: { ...process.env, NO_COLOR: "1" } });
  const page = await browser.newPage();
  try {
    const address = await new Promise<string>((resolve, reject) => {
      server.stdout.on("data", (text) =>
        String(text)
          .match(/http:\S+/)
          ?.forEach(resolve),
      );
      server.on("exit", () => reject(new Error(`${command} has stopped`)));
    });
    await page.goto(address);
    return await page.waitForSelector(selector).then(
      () => true,
      () => false,
    );
  } finally {
    await page.close();
    if (server.pid) process.kill(-server.pid);
  }
}

async function npmRow(browser: Browser, folder: string, source: string): Promise<Record<string, string>> {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const { vite, typescript } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8")).devDependencies;
  run(`npm install "${source}" vite@${vite} typescript@${typescript}`, folder);
  writeFileSync(join(folder, "node.js"), program("console.log"));
  writeFileSync(join(folder, "main.ts"), program("document.body.append"));
  writeFileSync(join(folder, "index.html"), '<script type="module" src="/main.ts"></script>');
  run("npx tsc --strict --noEmit --module nodenext --target esnext main.ts", folder);
  run("npx vite build", folder);
  const served = (command: string, selector: string): Promise<boolean> =>
    shows(browser, `npx ${command}`, folder, selector);
  return {
    from: source.startsWith("git") ? "a git URL" : "the tarball",
    site: verdict(await served("snn-playground --port 0", "snn-figure[drawn]"), "draws"),
    Node: verdict(run("node node.js", folder) === FIRST_SPIKE, "fires"),
    "Vite, in development": verdict(await served("vite", `text=${FIRST_SPIKE}`), "fires"),
    "Vite, built": verdict(await served("vite preview", `text=${FIRST_SPIKE}`), "fires"),
  };
}

export async function install(browser: Browser): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "snn-install-"));
  run(`npm pack --ignore-scripts --pack-destination "${folder}"`, ROOT);
  const tarball = join(folder, readdirSync(folder)[0] ?? "");
  table("install: the npm package", [
    await npmRow(browser, join(folder, "packed"), tarball),
    await npmRow(browser, join(folder, "cloned"), `git+${GIT}`),
  ]);

  run("cargo package --quiet --locked --package snn-core", ROOT);
  run("cargo new --quiet user", folder);
  const crate = join(folder, "user");
  run(`cargo add --quiet --git ${GIT} snn-core`, crate);
  writeFileSync(join(crate, "src/main.rs"), readFileSync(`${ROOT}crates/snn-core/examples/run_scene.rs`));
  const spikes = run(`cargo run --quiet -- "${ROOT}scenes/lif.json" 100`, crate);
  console.log(
    `\n${verdict(spikes.includes(`\n0,${FIRST_SPIKE}\n`), "snn-core is packaged, and runs a scene in a new crate")}`,
  );
  rmSync(folder, { recursive: true });
}
