import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { hasCode, readText } from "./files";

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
    // Where nothing can be saved, it lasts as long as this process.
    return (hasCode(error, "EEXIST") && readText(file).trim()) || fresh;
  }
}
