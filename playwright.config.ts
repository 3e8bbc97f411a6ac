import { defineConfig } from "@playwright/test";
import { PORT } from "./tests/browser/serve.ts";
import { LAUNCH, siteAt } from "./tests/browser/site.ts";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/serve.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: siteAt(PORT),
    launchOptions: LAUNCH,
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
  },
});
