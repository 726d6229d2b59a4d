import { defineConfig } from "@playwright/test";
import { findBrowser } from "../scripts/find-browser.mjs";

export default defineConfig({
  outputDir: "../test-results",
  testIgnore: "**/e2e/programs/**",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: { executablePath: findBrowser() } },
});
