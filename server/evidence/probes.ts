import path from "node:path";
import { checkWords } from "@/lib/evidence/checks/run";
import type { Settings } from "@/lib/settings/settings";
import { ifPresent, readText, replace } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { PROBES_FILE } from "@/server/system/paths";

/** The hook's cheap test, from one small cache. It may say yes wrongly, and does whenever the cache is missing. */
export function mayBeCheck(root: string, command: string): boolean {
  const probes = parseJson(ifPresent(() => readText(path.join(root, PROBES_FILE))) ?? "");
  const isIn = (words: unknown): boolean =>
    !Array.isArray(words) || words.every((word) => command.includes(String(word)));
  return !Array.isArray(probes) || probes.some(isIn);
}

export function saveProbes(root: string, { checks }: Settings): void {
  const probes = Object.values(checks).map(checkWords);
  replace(path.join(root, PROBES_FILE), JSON.stringify(probes));
}
