// `npm start [-- DIR]`: installs and builds what is missing, then opens the dashboard.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt, ensureInstalled, root } from "./steps.mjs";

ensureInstalled();
ensureBuilt();

// npm runs scripts in the checkout, but DIR was typed where the person stood.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "serve");
await import(pathToFileURL(path.join(root, "dist/holdpoint.cjs")).href);
