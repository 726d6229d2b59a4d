import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { maskedAtOnce } from "@/server/store/secrets";
import { entriesIn } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";

const TURNS_FOLDER = `${STATE_FOLDER}/turns`;
const KEPT_LOGS = 200;

/** Stores a turn's output, drops the oldest logs, and returns its path from the project root. */
export function keepOutput(root: string, seat: string, output: string): string {
  const folder = path.join(root, TURNS_FOLDER);
  const name = `${new Date().toISOString().replace(/[-:.]/g, "")}-${seat}.log`;
  fs.mkdirSync(folder, { recursive: true });
  // Colour codes go first, since one inside a secret would hide it from the mask.
  fs.writeFileSync(path.join(folder, name), maskedAtOnce(stripVTControlCharacters(output), root), { mode: 0o600 });
  const logs = entriesIn(folder).flatMap((entry) => (entry.name.endsWith(".log") ? entry.name : []));
  for (const old of logs.sort().slice(0, -KEPT_LOGS)) fs.rmSync(path.join(folder, old), { force: true });
  return `${TURNS_FOLDER}/${name}`;
}
