// `npm run dev [-- DIR]`: pages reload in place, and the server restarts when its code changes.
import path from "node:path";
import { ensureInstalled, run } from "./steps.mjs";

ensureInstalled();
const project = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
const watch = ["watch", "--clear-screen=false", "--exclude", ".next/**", "server/dev.ts", project];
run(process.execPath, ["node_modules/tsx/dist/cli.mjs", ...watch], { env: { NODE_ENV: "development" } });
