// `npm start [-- DIR…]`: installs and builds what is missing, then opens the dashboard on DIR, or else the demo.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ensureBuilt, ensureInstalled, root } from "./steps.mjs";

ensureInstalled();
ensureBuilt();

// npm runs scripts in the checkout, but DIR was typed where the person stood.
process.chdir(process.env.INIT_CWD ?? ".");
const { positionals, values } = parseArgs({
  strict: false,
  options: { port: { type: "string" }, host: { type: "string" }, redis: { type: "string" } },
});
const hasProject = positionals.length > 0 || values.C || values.redis || values["read-only"];
process.argv.splice(2, 0, hasProject ? "serve" : "demo");
await import(pathToFileURL(path.join(root, "dist/holdpoint.cjs")).href);
