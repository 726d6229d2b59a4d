import fs from "node:fs";
import path from "node:path";
import type { Assignment } from "@/lib/activity/action";
import { idFromName } from "@/lib/fcop/names";
import { filterEntries } from "@/lib/ledger/entry";
import { type Lease, listLeases } from "@/lib/ledger/leases";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Settings } from "@/lib/settings/settings";
import { recordedOrigin } from "@/lib/tasks/terms";
import { LedgerReader } from "@/server/store/ledger-reader";
import { SettingsReader } from "@/server/store/settings-reader";
import { makeOwnFolder, makeStateFolder, PRIVATE_FILE } from "@/server/system/files";
import { GUARD_CACHE } from "@/server/system/paths";

/** All that the guard needs of the ledger, small enough to read on every tool call. */
export interface GuardState {
  stamp: string;
  settings: Settings;
  /** Those of seated agents. */
  assignments: Assignment[];
  aliases: [alias: string, agent: string][];
  leases: Lease[];
}

/** It reads the ledger alone, so nothing else can outdate it. `stamp` was taken first: a write in between shows. */
export function rebuildGuardState(root: string, stamp: string): GuardState {
  const [ledgerReader, settingsReader] = [new LedgerReader(root), new SettingsReader(root)];
  ledgerReader.refresh();
  const { ledger } = ledgerReader;
  settingsReader.refresh(ledger.settingsText ?? "");
  const guardState: GuardState = {
    stamp,
    settings: settingsReader.settings,
    assignments: [...ledger.holders].map(([seat, agent]) => ({ agent, seat, task: guardedTask(agent, ledger) })),
    aliases: [...ledger.aliases],
    leases: listLeases(ledger),
  };
  save(root, guardState);
  return guardState;
}

function guardedTask(agent: string, ledger: Ledger): Assignment["task"] {
  const name = ledger.periods.current(agent)?.task;
  if (!name) return null;
  const entries = ledger.about(name);
  const amended = filterEntries("judgment", entries).findLast(({ record }) => record.terms)?.record.terms;
  return { id: idFromName(name), untouched: (amended ?? recordedOrigin(entries))?.contract?.untouched ?? [] };
}

/** Hooks run side by side and take no lock, so each writes under a name of its own. */
function save(root: string, guardState: GuardState): void {
  const file = path.join(root, GUARD_CACHE);
  try {
    makeStateFolder(root);
    makeOwnFolder(root, path.posix.dirname(GUARD_CACHE));
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(guardState), { flag: "wx", mode: PRIVATE_FILE });
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Without its cache the guard is slower, and answers the same.
  }
}
