import { defineConfig } from "@playwright/test";
import { findTestBrowser } from "../scripts/find-browser.mjs";

/** What `npm test` leaves to `npm run test:full`. It is matched against a test's file, title and tags. */
const SLOW = /^(?!.*@journey).*( (browser|install|team)\/| faults\/kills|@slow)/;

export default defineConfig({
  outputDir: "../test-results",
  testIgnore: "**/e2e/programs/**",
  projects: [
    { name: "quick", grepInvert: SLOW },
    { name: "slow", grep: SLOW, timeout: 420_000 },
  ],
  fullyParallel: true,
  // One more than two cores can run, since tests also wait: for a disk, a time limit or the demo's pace.
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: { executablePath: findTestBrowser() } },
});
