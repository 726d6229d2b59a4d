// `npm run test:agents`: installs the real coding agents, which nothing else needs, and drives them.
import { ensureBuilt, ensureInstalled, npm } from "./steps.mjs";

ensureInstalled();
ensureBuilt();
npm(["install", "--prefix", "e2e/programs", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]);
// The one install script that is needed: it puts Claude Code's binary in place.
npm(["run", "--prefix", "e2e/programs/node_modules/@anthropic-ai/claude-code", "--silent", "postinstall"]);
npm(["exec", "--", "playwright", "test", "-c", "e2e/programs", ...process.argv.slice(2)]);
