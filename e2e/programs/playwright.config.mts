import { defineConfig } from "@playwright/test";
import { findTestBrowser } from "../../scripts/find-browser.mjs";

export default defineConfig({
  outputDir: "../../test-results/programs",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: { executablePath: findTestBrowser() } },
});
