import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,server,components,scripts}/**/*.test.{ts,tsx}"],
    testTimeout: 30_000,
    // Loading the modules anew for each file would take longer than the tests. So a test undoes what it stubs.
    isolate: false,
    maxWorkers: 2,
  },
});
