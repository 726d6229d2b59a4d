// `npm run dev [-- DIR…]`: pages reload in place, and the server restarts when its code changes.
import path from "node:path";
import { ensureInstalled, run } from "./steps.mjs";

ensureInstalled();
const folders = process.argv.length > 2 ? process.argv.slice(2) : ["."];
const projects = folders.map((folder) => path.resolve(process.env.INIT_CWD ?? ".", folder));
const watch = ["watch", "--clear-screen=false", "--exclude", ".next/**", "server/dev.ts", ...projects];
run(process.execPath, ["node_modules/tsx/dist/cli.mjs", ...watch], { env: { NODE_ENV: "development" } });
