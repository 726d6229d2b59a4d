import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** No agent's variables, and none of the user's settings. */
export const ENV = { PATH: process.env.PATH, HOME: path.join(os.tmpdir(), "holdpoint-bench-home") };
fs.mkdirSync(ENV.HOME, { recursive: true });

export function git(folder, ...args) {
  return execFileSync("git", args, { cwd: folder, env: ENV, encoding: "utf8" }).trim();
}

export function createRepository(folder) {
  fs.mkdirSync(folder, { recursive: true });
  if (fs.readdirSync(folder).length > 0) throw new Error(`${folder} is not empty.`);
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "config", "user.name", "Bench");
  git(folder, "config", "user.email", "bench@example.com");
  // Packing in the background would fall on whatever is measured next.
  git(folder, "config", "gc.auto", "0");
}

export function commitAll(folder, message) {
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}
