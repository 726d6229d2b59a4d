import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { DISK_FAULT_CODES } from "@/lib/base/disk-faults";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { sha } from "@/lib/fcop4/canonical";
import { receiptPath } from "@/lib/fcop4/receipts";
import { type LedgerEntry, ledgerEntrySchema } from "@/lib/ledger/entry";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { withKeys, withListItem } from "@/server/fcop/edit-front-matter";
import { trailItem, stepSchema, type Step } from "@/server/fcop/steps";
import { create, digestAt, stepLock, transition } from "@/server/fcop4/steps";
import {
  hasCode,
  ifPresent,
  ORDINARY_FILE,
  publish,
  readText,
  refuseLinks,
  replace,
  syncFolder,
} from "@/server/system/files";
import { isCutOff, parseJson } from "@/server/system/json-lines";
import type { HeldLocks, Lock } from "@/server/system/lock";
import { LEDGER_FILE, PENDING_FILE } from "@/server/system/paths";
import type { Backup } from "./backup";
import { bytesOf } from "./backup-copies";
import { appendToLedger } from "./ledger-seal";

const pendingSchema = z.object({
  v: z.literal(1),
  ledgerBytes: z.number(),
  entries: z.array(ledgerEntrySchema),
  steps: z.array(stepSchema),
});
type Pending = z.output<typeof pendingSchema>;

/** Saves the whole write before doing any of it, so that after a kill the next writer can finish it. Needs the lock. */
export function commit(
  root: string,
  entries: LedgerEntry[],
  steps: Step[],
  locks: HeldLocks,
  backup: Backup | null,
): void {
  refuseLinkedFolders(root, steps);
  for (const lock of stepLocks(root, steps)) locks.takeNow(lock);
  refuseStale(root, steps);
  const taken = steps.map(stepTarget).find((file) => file !== null && fs.existsSync(path.join(root, file)));
  if (taken) throw new Refusal("ambiguous", `${taken} exists already, and is not overwritten. Look at it first.`);
  const ledgerBytes = ifPresent(() => fs.statSync(path.join(root, LEDGER_FILE)).size) ?? 0;
  const pending: Pending = { v: 1, ledgerBytes, entries, steps };
  replace(path.join(root, PENDING_FILE), JSON.stringify(pending));
  try {
    carryOut(root, pending, backup);
  } catch (error) {
    if (!hasCode(error, ...DISK_FAULT_CODES)) throw error;
    const advice = "Do not repeat this command: it is saved, and `holdpoint doctor --repair` then finishes it.";
    throw new Refusal("failed", `${toRefusal(error).message} ${advice}`);
  }
}

/** Finishes the write that a killed command left, and says if there was one. Needs the lock. */
export async function finishPending(root: string, locks: HeldLocks, backup: Backup | null): Promise<boolean> {
  const text = ifPresent(() => readText(path.join(root, PENDING_FILE)));
  if (text === null) {
    endLastLine(path.join(root, LEDGER_FILE));
    return false;
  }
  const { data } = pendingSchema.safeParse(parseJson(text));
  if (!data) {
    throw new Refusal(
      "unreadable",
      `${PENDING_FILE} holds an unfinished write that this Holdpoint cannot read. Upgrade, or delete the file.`,
    );
  }
  for (const lock of stepLocks(root, data.steps)) await locks.take(lock);
  refuseLinkedFolders(root, data.steps);
  carryOut(root, data, backup);
  return true;
}

/** The next append would end it anyway. If it is a whole entry, this write must be decided with it in sight. */
function endLastLine(ledger: string): void {
  if (isCutOff(ledger)) fs.appendFileSync(ledger, "\n");
}

/** The envelopes that a step changes. */
export function stepPaths(next: Step): string[] {
  if (next.do === "transition") return [next.receipt.source_path, next.receipt.target_path];
  return next.do === "move" ? [next.from, next.to] : [next.path];
}

function refuseLinkedFolders(root: string, steps: Step[]): void {
  for (const file of steps.flatMap(stepPaths)) refuseLinks(root, path.posix.dirname(file));
}

function stepLocks(root: string, steps: Step[]): Lock[] {
  return steps.flatMap((next) => (next.do === "create" || next.do === "transition" ? [stepLock(root, next)] : []));
}

/** A transition starts from the file that it was planned on, or from what the step before it leaves. */
function refuseStale(root: string, steps: Step[]): void {
  const planned = new Map<string, string>();
  for (const next of steps) {
    if (next.do === "create") planned.set(next.path, sha(next.text));
    if (next.do !== "transition") continue;
    const { task_id, source_path, source_digest, target_path, target_digest } = next.receipt;
    if ((planned.get(source_path) ?? digestAt(root, source_path)) !== source_digest) {
      throw new Refusal("wrong_stage", `${task_id} has just changed. Look at it again.`, "INVALID_TRANSITION");
    }
    planned.set(target_path, target_digest);
  }
}

function carryOut(root: string, { ledgerBytes, entries, steps }: Pending, backup: Backup | null): void {
  backup?.beginWrite();
  const ledger = path.join(root, LEDGER_FILE);
  const last = entries.at(-1);
  const written = ifPresent(() => bytesOf(ledger, ledgerBytes, fs.statSync(ledger).size).toString()) ?? "";
  if (last && !(written.includes(last.id) && written.endsWith("\n"))) {
    if (written) fs.truncateSync(ledger, ledgerBytes);
    appendToLedger(root, entries);
  }
  for (const next of steps) take(root, next);
  const receipts = steps.flatMap((next) => (next.do === "transition" ? [receiptPath(next.receipt)] : []));
  backup?.endWrite([...steps.flatMap(stepPaths), ...receipts]);
  fs.rmSync(path.join(root, PENDING_FILE));
}

function stepTarget(next: Step): string | null {
  return next.do === "publish" ? next.path : next.do === "move" ? next.to : null;
}

function take(root: string, next: Step): void {
  switch (next.do) {
    case "publish":
      publish(path.join(root, next.path), next.text, next.path === SETTINGS_FILE ? ORDINARY_FILE : undefined);
      return;
    case "create":
      create(root, next);
      return;
    case "transition":
      transition(root, next);
      return;
    case "set":
      edit(path.join(root, next.path), (file) => withKeys(file, next.fields));
      return;
    case "move":
      move(path.join(root, next.from), path.join(root, next.to), next.transitions);
  }
}

/** Renames first, so the task is never in two folders, and then adds to its trail. */
function move(from: string, to: string, transitions: z.output<typeof trailItem>[]): void {
  if (fs.existsSync(from) && !fs.existsSync(to)) {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.renameSync(from, to);
    syncFolder(path.dirname(from));
  }
  edit(to, (file) => {
    const isRecorded = transitions.every(({ at }) => file.includes(at));
    return isRecorded ? file : transitions.reduce((edited, item) => withListItem(edited, "transitions", item), file);
  });
}

function edit(file: string, change: (content: Buffer) => Buffer): void {
  const content = ifPresent(() => fs.readFileSync(file));
  if (content) replace(file, change(content));
}
