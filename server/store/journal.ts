import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { DISK_FAULT_CODES } from "@/lib/commands/disk-faults";
import { Refusal, refusalOf } from "@/lib/commands/refusal";
import { pathPattern } from "@/lib/evidence/contract";
import { sha } from "@/lib/fcop4/canonical";
import { type LedgerEntry, ledgerEntrySchema } from "@/lib/ledger/entry";
import { withKeys, withListItem } from "./edit-front-matter";
import { create, createStep, digestAt, lockOf, transition, transitionStep } from "./fcop4/steps";
import { hasCode, ifPresent, publish, readText, replace, syncFolder } from "./files";
import { appendLines, isCutOff, parseJson } from "./json-lines";
import type { HeldLocks, Lock } from "./lock";
import { LEDGER_FILE, PENDING_FILE } from "./paths";

const trailItem = z.looseObject({ at: z.string() });

/** A change to one file. Doing it twice is the same as doing it once. */
const step = z.discriminatedUnion("do", [
  z.object({ do: z.literal("publish"), path: pathPattern, text: z.string() }),
  z.object({ do: z.literal("move"), from: pathPattern, to: pathPattern, transitions: z.array(trailItem) }),
  z.object({ do: z.literal("set"), path: pathPattern, fields: z.record(z.string(), z.string()) }),
  createStep,
  transitionStep,
]);
export type Step = z.output<typeof step>;

const pendingSchema = z.object({
  v: z.literal(1),
  ledgerBytes: z.number(),
  entries: z.array(ledgerEntrySchema),
  steps: z.array(step),
});
type Pending = z.output<typeof pendingSchema>;

/** Saves the whole write before doing any of it, so that after a kill the next writer can finish it. Needs the lock. */
export function commit(root: string, entries: LedgerEntry[], steps: Step[], locks: HeldLocks): void {
  for (const lock of locksOf(root, steps)) locks.takeNow(lock);
  refuseStale(root, steps);
  const taken = steps.map(targetOf).find((file) => file !== null && fs.existsSync(path.join(root, file)));
  if (taken) throw new Refusal("ambiguous", `${taken} exists already, and is not overwritten. Look at it first.`);
  const ledgerBytes = ifPresent(() => fs.statSync(path.join(root, LEDGER_FILE)).size) ?? 0;
  const pending: Pending = { v: 1, ledgerBytes, entries, steps };
  replace(path.join(root, PENDING_FILE), JSON.stringify(pending));
  try {
    carryOut(root, pending);
  } catch (error) {
    if (!hasCode(error, ...DISK_FAULT_CODES)) throw error;
    const advice = "Do not repeat this command: it is saved, and `holdpoint doctor --repair` then finishes it.";
    throw new Refusal("failed", `${refusalOf(error).message} ${advice}`);
  }
}

/** Finishes the write that a killed command left, and says if there was one. Needs the lock. */
export async function finishPending(root: string, locks: HeldLocks): Promise<boolean> {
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
  for (const lock of locksOf(root, data.steps)) await locks.take(lock);
  carryOut(root, data);
  return true;
}

/** The next append would end it anyway. If it is a whole entry, this write must be decided with it in sight. */
function endLastLine(ledger: string): void {
  if (isCutOff(ledger)) fs.appendFileSync(ledger, "\n");
}

/** The envelopes that a step changes. */
export function pathsOf(next: Step): string[] {
  if (next.do === "transition") return [next.receipt.source_path, next.receipt.target_path];
  return next.do === "move" ? [next.from, next.to] : [next.path];
}

function locksOf(root: string, steps: Step[]): Lock[] {
  return steps.flatMap((next) => (next.do === "create" || next.do === "transition" ? [lockOf(root, next)] : []));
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

function carryOut(root: string, { ledgerBytes, entries, steps }: Pending): void {
  const ledger = path.join(root, LEDGER_FILE);
  const last = entries.at(-1);
  const written = ifPresent(() => fs.readFileSync(ledger).subarray(ledgerBytes).toString()) ?? "";
  if (last && !(written.includes(last.id) && written.endsWith("\n"))) {
    if (written) fs.truncateSync(ledger, ledgerBytes);
    appendLines(ledger, entries, { durable: true });
  }
  for (const next of steps) take(root, next);
  fs.rmSync(path.join(root, PENDING_FILE));
}

function targetOf(next: Step): string | null {
  return next.do === "publish" ? next.path : next.do === "move" ? next.to : null;
}

function take(root: string, next: Step): void {
  switch (next.do) {
    case "publish":
      publish(path.join(root, next.path), next.text);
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
