// Runs before anything is installed, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

const SOURCES = ["app", "components", "lib", "public", "server", "scripts", "package-lock.json", "next.config.js"];

/** Runs a command in the checkout, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...options.env };
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options, env });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export function npm(args, options) {
  const cli = process.env.npm_execpath;
  run(cli ? process.execPath : "npm", cli ? [cli, ...args] : args, options);
}

/** Progress goes to standard error, which leaves standard output to `npm start -- --json`. */
const QUIETLY = { stdio: ["ignore", 2, 2] };

export function ensureInstalled() {
  if (modified("node_modules/.package-lock.json") >= modified("package-lock.json")) return;
  console.error("Installing dependencies…");
  // Every native part comes prebuilt, so no package's install script is needed.
  npm(["ci", "--include=dev", "--ignore-scripts"], QUIETLY);
}

export function ensureBuilt() {
  const built = Math.min(modified("dist/holdpoint.cjs"), modified("out/index.html"));
  if (built >= Math.max(...SOURCES.map(modified))) return;
  console.error("Building…");
  run(process.execPath, ["scripts/build.mjs"], QUIETLY);
}

/** When a file, or the newest file in a folder, last changed. */
function modified(name) {
  const stats = fs.statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...fs.readdirSync(path.join(root, name)).map((entry) => modified(`${name}/${entry}`)));
}
