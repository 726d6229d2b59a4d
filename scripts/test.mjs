// `npm test`: installs what is missing, then runs every check.
import { findBrowser } from "./find-browser.mjs";
import { ensureBuilt, ensureInstalled, npm } from "./steps.mjs";

ensureInstalled();
if (!findBrowser()) npm(["exec", "--", "playwright", "install", "chromium"]);
ensureBuilt();
for (const script of ["lint", "typecheck", "test:unit", "test:e2e"]) npm(["run", script]);
