// An empty file for each agent that has a judgment to hear, so that a hook learns of it without reading the ledger.
import fs from "node:fs";
import path from "node:path";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import { makeOwnFolder, replace } from "@/server/system/files";
import { NEWS_FOLDER } from "@/server/system/paths";
import { logFileName } from "./activity-writer";

export function hasNews(root: string, agent: string): boolean {
  return fs.existsSync(flagFile(root, agent));
}

/** Flags the authors of each task that these entries judge. */
export function flagNews(root: string, entries: readonly LedgerEntry[], ledger: Ledger): void {
  const judged = entries.flatMap((entry) => (entry.type === "judgment" ? ledger.about(entry.task) : []));
  const authors = judged.filter(({ type }) => type === "task_claimed");
  for (const name of authors.flatMap(({ by }) => namesOf(by.agent, ledger))) {
    makeOwnFolder(root, NEWS_FOLDER);
    replace(flagFile(root, name), "");
  }
}

export function clearNews(root: string, agent: string, ledger: Ledger): void {
  for (const name of namesOf(agent, ledger)) fs.rmSync(flagFile(root, name), { force: true });
}

/** A hook knows its agent by any of these. */
function namesOf(named: string, ledger: Ledger): string[] {
  const agent = ledger.resolveAgent(named);
  return [agent, ...[...ledger.aliases].flatMap(([alias, own]) => (own === agent ? alias : []))];
}

function flagFile(root: string, agent: string): string {
  return path.join(root, NEWS_FOLDER, path.parse(logFileName(agent)).name);
}
