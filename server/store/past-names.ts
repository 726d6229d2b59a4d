import path from "node:path";
import { isFields } from "@/lib/base/fields";
import { envelopeType } from "@/lib/fcop/names";
import type { Ledger } from "@/lib/ledger/ledger";
import { appendLines, LineTail } from "@/server/system/json-lines";
import { NAMES_FILE } from "@/server/system/paths";
import type { Backup } from "./backup";

/** The names of envelopes that may be gone by now, with at least those of one type and day. Their ids stay taken. */
export function pastNames(series: string, root: string, ledger: Ledger, backup: Backup | null): string[] {
  const gone = backup ? [...backup.lost, ...backup.index.forgotten] : [];
  return [...ledger.namesFrom(series), ...gone.map((file) => path.basename(file)), ...notedNames(root)];
}

/** Without git there is no backup to remember an issue, or a file written by hand. Needs the write lock. */
export function noteNames(root: string, files: readonly string[]): void {
  const noted = new Set(notedNames(root));
  const names = new Set(files.map((file) => path.basename(file)));
  const lines = [...names].filter((name) => envelopeType(name) && !noted.has(name)).map((name) => ({ v: 1, name }));
  if (lines.length > 0) appendLines(path.join(root, NAMES_FILE), lines);
}

function notedNames(root: string): string[] {
  const { lines } = new LineTail(path.join(root, NAMES_FILE)).read();
  return lines.flatMap(({ value }) => (isFields(value) && typeof value.name === "string" ? value.name : []));
}
