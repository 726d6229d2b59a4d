// `npm run test:agents`: installs the real coding agents, which nothing else needs, and drives them.
import { ensureBuilt, ensureInstalled, npm } from "./steps.mjs";

ensureInstalled();
ensureBuilt();
npm(["install", "--prefix", "e2e/programs", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]);
// The only install scripts that are needed: each puts a binary in place.
for (const name of ["@anthropic-ai/claude-code", "opencode-ai"])
  npm(["run", "--prefix", `e2e/programs/node_modules/${name}`, "--silent", "postinstall"]);
npm(["exec", "--", "playwright", "test", "-c", "e2e/programs", ...process.argv.slice(2)]);
