// `npm test` and `npm run test:full`. Each installs what is missing, and between them they run every check once.
import { findTestBrowser } from "./find-browser.mjs";
import { ensureBuilt, ensureInstalled, npm } from "./steps.mjs";

ensureInstalled();
if (!findTestBrowser()) npm(["exec", "--", "playwright", "install", "chromium"]);
ensureBuilt();
const isFull = process.argv[2] === "full";
if (!isFull) for (const script of ["lint", "typecheck", "test:unit"]) npm(["run", script]);
if (isFull) {
  npm(["install", "--prefix", "e2e/runners", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]);
  npm(["run", "test:unit", "--", "--mode=slow"]);
}
npm(["run", "test:e2e", "--", `--project=${isFull ? "slow" : "quick"}`]);
