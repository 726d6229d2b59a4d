import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results/programs",
  workers: 1,
  timeout: 300_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
});
