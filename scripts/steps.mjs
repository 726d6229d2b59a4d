// Runs before anything is installed, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

const SOURCES = ["app", "components", "lib", "public", "server", "scripts", "package-lock.json", "next.config.js"];

/** npm hands its flags down to scripts. These would send an install elsewhere, or skip it. */
const NOT_INHERITED = /^npm_config_(global|location|dry_run|(local_|global_)?prefix)$/i;

/** Runs a command in the checkout, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: "1", ...options.env };
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options, env });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export function npm(args, options) {
  const cli = process.env.npm_execpath;
  if (cli) run(process.execPath, [cli, ...args], options);
  // On Windows `npm` is a batch file, which only a shell can start.
  else run("npm", args, { shell: process.platform === "win32", ...options });
}

/** Progress goes to standard error, which leaves standard output to `npm start -- --json`. */
const QUIETLY = { stdio: ["ignore", 2, 2] };

export function install(folder, which) {
  console.error("Installing dependencies…");
  // Every native part comes prebuilt, so no package's install script is needed.
  npm(["ci", which, "--ignore-scripts", "--no-audit", "--no-fund"], { ...QUIETLY, cwd: folder });
}

export function build() {
  console.error("Building…");
  run(process.execPath, ["scripts/build.mjs"], QUIETLY);
}

export function ensureInstalled() {
  if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) install(root, "--include=dev");
}

export function ensureBuilt() {
  const built = Math.min(modified("dist/holdpoint.cjs"), modified("out/index.html"));
  if (built < Math.max(...SOURCES.map(modified))) build();
}

/** When a file, or the newest file in a folder, last changed. */
function modified(name) {
  const stats = fs.statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...fs.readdirSync(path.join(root, name)).map((entry) => modified(`${name}/${entry}`)));
}
