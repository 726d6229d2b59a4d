import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export function userCache(): string {
  const chosen = process.env.XDG_CACHE_HOME;
  return path.join(chosen && path.isAbsolute(chosen) ? chosen : path.join(os.homedir(), ".cache"), "holdpoint");
}

/** Makes a repository's folder in the user's cache. It holds copies of files such as `.env`, so it is private. */
export function repositoryCache(commonDir: string): string {
  const name = createHash("sha256").update(fs.realpathSync.native(commonDir)).digest("hex").slice(0, 16);
  const folder = path.join(userCache(), name);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return fs.realpathSync.native(folder);
}
