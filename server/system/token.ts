import { createHmac, randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { hasCode, readText } from "./files";

/** The same for a project each time, so that an open page gets back in when the server restarts. */
export function tokenFor(root: string): string {
  return createHmac(
    "sha256",
    userFile("secret", () => randomBytes(32).toString("hex")),
  )
    .update(root)
    .digest("base64url");
}

/** Kept with the user, not in the project: viewing a workspace writes nothing into it. */
export function userFile(name: string, make: () => string, isUsable: (kept: string) => boolean = () => true): string {
  const file = path.join(process.env.XDG_STATE_HOME || path.join(os.homedir(), ".local/state"), "holdpoint", name);
  const kept = fs.existsSync(file) && readText(file).trim();
  if (kept && isUsable(kept)) return kept;
  const fresh = make();
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if (kept) fs.rmSync(file, { force: true });
    fs.writeFileSync(file, fresh, { flag: "wx", mode: 0o600 });
    return fresh;
  } catch (error) {
    // Where nothing can be saved, the token lasts as long as this process.
    return (hasCode(error, "EEXIST") && readText(file).trim()) || fresh;
  }
}
