import fs from "node:fs";
import path from "node:path";
import { idOf } from "@/lib/fcop/names";
import { leasesOf } from "@/lib/leases/lease";
import { entriesOf } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Post } from "@/lib/policy/action";
import { recordedOrigin } from "@/lib/workspace/terms";
import { makeStateFolder } from "@/server/store/files";
import { LedgerReader } from "@/server/store/ledger-reader";
import { GUARD_CACHE } from "@/server/store/paths";
import { SettingsReader } from "@/server/store/settings-reader";
import type { Roll } from "./roll";

/** It reads the ledger alone, so nothing else can outdate it. `stamp` was taken first: a write in between shows. */
export function rebuildRoll(root: string, stamp: string): Roll {
  const [ledgerReader, settingsReader] = [new LedgerReader(root), new SettingsReader(root)];
  ledgerReader.refresh();
  const { ledger } = ledgerReader;
  settingsReader.refresh(ledger.settingsText ?? "");
  const roll: Roll = {
    stamp,
    settings: settingsReader.settings,
    posts: [...ledger.holders].map(([seat, agent]) => ({ agent, seat, task: taskOf(agent, ledger) })),
    aliases: entriesOf("alias", ledger.entries).map(({ alias }) => [alias, ledger.agentOf(alias)]),
    leases: leasesOf(ledger),
  };
  save(root, roll);
  return roll;
}

function taskOf(agent: string, ledger: Ledger): Post["task"] {
  const name = ledger.stints.current(agent)?.task;
  if (!name) return null;
  const entries = ledger.about(name);
  const amended = entriesOf("judgment", entries).findLast(({ record }) => record.terms)?.record.terms;
  return { id: idOf(name), untouched: (amended ?? recordedOrigin(entries))?.contract?.untouched ?? [] };
}

/** Hooks run side by side and take no lock, so each writes under a name of its own. */
function save(root: string, roll: Roll): void {
  const file = path.join(root, GUARD_CACHE);
  try {
    makeStateFolder(root);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(roll));
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Without its cache the guard is slower, and answers the same.
  }
}
