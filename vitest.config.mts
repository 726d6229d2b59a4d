import { defineConfig } from "vitest/config";

/** What `npm test` leaves to `npm run test:full`, which runs it in the mode `slow`. */
const SLOW = "server/**/*.slow.test.ts";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: mode === "slow" ? [SLOW] : ["{lib,server,components,scripts}/**/*.test.{ts,tsx}", `!${SLOW}`],
    testTimeout: 30_000,
    // Loading the modules anew for each file would take longer than the tests. So a test undoes what it stubs.
    isolate: false,
    maxWorkers: 2,
  },
}));
