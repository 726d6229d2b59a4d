import os from "node:os";
import colors from "picocolors";
import * as z from "zod";
import type { Action } from "@/lib/activity/action";
import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { count, oneLine } from "@/lib/base/words";
import { leaseBreaches } from "@/lib/guard/policy/lease-breaches";
import { readAction } from "@/lib/guard/policy/read-action";
import { listLeases } from "@/lib/ledger/leases";
import { authorize } from "@/lib/seats/access";
import { checkDuty } from "@/lib/sharing/leases/duties";
import type { Draft } from "@/lib/sharing/quarantine/draft";
import { describeMatches } from "@/lib/sharing/scan/finding";
import { paragraphs, quoted, wrapped } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { land, resolveDestination, setAside } from "@/server/sharing/quarantine/filing";
import { draftsIn, findDraft, openDraft, type OpenDraft } from "@/server/sharing/quarantine/tray";
import { scanText } from "@/server/sharing/scan/scan";
import { defineCommand } from "./define";

export interface Triaged {
  outcome: "filed" | "rejected";
  draft: string;
  /** Where it is now. */
  to: string;
}

const pathField = z.string().trim().min(1).max(1000);

export const triageCommands = {
  triage: defineCommand({
    summary: "List the drafts in _inbox/, or file or reject one",
    details: [
      "Filing or rejecting takes a seat. A draft is scanned, and filed byte for byte, never over another file. It " +
        "cannot go outside the project, into git's, Holdpoint's or a coding tool's files, or to a protected path or " +
        "one that another agent has leased. A rejected draft moves to .holdpoint/set-aside/rejected/.",
    ],
    example: "holdpoint triage 2026-08-05-dev-retries.md --to docs/retries.md",
    section: "share",
    // Anyone may list. The handler asks for a seat, and takes the lock, to decide.
    access: "anyone",
    writes: true,
    long: true,
    positional: ["file"],
    input: z.strictObject({
      file: pathField.optional().describe("a draft's name or path. Without it, the drafts are listed"),
      to: pathField.optional().describe("a new file or a folder, from the project root; else its intended_destination"),
      reject: z.boolean().default(false).describe("set it aside instead"),
      message: z.string().trim().max(2000).optional().describe("why it is rejected"),
      seen: z.string().max(64).optional().describe("the draft's digest as you read it; refused if it has changed"),
    }),
    async run({ file, to, reject, message, seen }, context): Promise<Draft[] | Triaged> {
      const { project, session, actor } = context;
      if (!file) {
        if (to || reject || message || seen) throw new Refusal("usage", "Name a draft. `holdpoint triage` lists them.");
        return draftsIn(project.root, context.workspace.settings);
      }
      if (reject && to) throw new Refusal("usage", "Give --to or --reject, not both.");
      if (message && !reject) throw new Refusal("usage", "-m is the reason for a rejection. Add --reject, or drop it.");
      return project.write(async () => {
        authorize("seated", session.caller, context.workspace);
        checkDuty("triage", actor, context.workspace.settings);
        const opened = await open(file, context);
        const { path, digest } = opened.draft;
        if (seen && seen !== digest) {
          throw new Refusal("evidence_changed", `${path} has changed since you read it. Read it again.`);
        }
        return reject ? rejectDraft(path, message, context) : fileDraft(opened, to, context);
      });
    },
    text: (result) => (Array.isArray(result) ? renderDrafts(result) : renderTriaged(result)),
  }),

  drafts: defineCommand({
    summary: "List the drafts in _inbox/",
    example: "holdpoint triage",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
    run: (_input, { project, workspace }) => draftsIn(project.root, workspace.settings),
    text: renderDrafts,
  }),

  draft: defineCommand({
    summary: "Read a draft, unless the scan finds something in it",
    example: "holdpoint triage",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ file: pathField }),
    async run({ file }, context): Promise<{ digest: string | null; text: string | null }> {
      const { draft, text } = await open(file, context);
      return { digest: draft.digest, text };
    },
    text: ({ text }) => text ?? "",
  }),
};

function open(wanted: string, { project: { root }, session, workspace }: Context): Promise<OpenDraft> {
  return openDraft(root, findDraft(root, session.cwd, wanted), workspace.settings);
}

async function fileDraft({ draft, text }: OpenDraft, given: string | undefined, context: Context): Promise<Triaged> {
  const { root } = context.project;
  const { settings } = context.workspace;
  const { path, digest, findings, obstacle } = draft;
  if (text === null || digest === null) {
    const code = findings.length > 0 ? "scan_failed" : "unreadable";
    throw new Refusal(code, `${path} cannot be filed. ${obstacle}. Mend it, or reject it.`);
  }
  const typed = given ?? draft.intendedDestination;
  if (!typed) throw new Refusal("usage", `${path} names no intended_destination. Say where it goes, with --to PATH.`);
  const to = resolveDestination(root, path, typed, settings);
  checkPolicy(to, context);
  const inName = await scanText(to, settings);
  if (inName.length > 0) {
    throw new Refusal(
      "scan_failed",
      `The scan found something in its new path, at ${describeMatches(inName)}. Choose another.`,
    );
  }
  land(root, path, text, to);
  context.commit([{ type: "draft_filed", draft: path, to, digest }]);
  return { outcome: "filed", draft: path, to };
}

/** Filing is a write like any other, and gets round neither a red rule nor another agent's lease. */
function checkPolicy(to: string, { project: { root }, workspace: { ledger, settings }, actor }: Context): void {
  const action: Action = { kind: "edit", writes: [{ path: to, how: "create" }] };
  const reading = readAction(action, { worktree: root, cwd: root, home: os.homedir() }, settings);
  if (reading.colour === "red") throw new Refusal("bad_destination", `No draft is filed as ${to}. ${reading.why}`);
  const [breach] = actor.agent === ADMIN ? [] : leaseBreaches(action, reading, actor, listLeases(ledger), settings);
  if (breach) throw new Refusal(breach.kind === "duty" ? "not_your_duty" : "leased", breach.reason);
}

function rejectDraft(draft: string, reason: string | undefined, context: Context): Triaged {
  if (!reason) throw new Refusal("reason_required", "Say why it is rejected, with -m REASON.");
  const to = setAside(context.project.root, draft);
  context.commit([{ type: "draft_rejected", draft, to, reason }]);
  return { outcome: "rejected", draft, to };
}

function renderDrafts(drafts: Draft[]): string {
  if (drafts.length === 0) return "No drafts are waiting in _inbox/.";
  return paragraphs(
    ...drafts.map(renderDraft),
    `${count(drafts.length, "draft")}. File one with \`holdpoint triage FILE [--to PATH]\`, or add \`--reject -m REASON\`.`,
  );
}

function renderDraft({ path, topic, sourceTool, date, intendedDestination, faults, obstacle }: Draft): string {
  const label = [topic && quoted(topic), sourceTool && `from ${sourceTool}`, date].filter(Boolean).join(", ");
  return [
    colors.bold(oneLine(path)),
    label && wrapped(label, 2),
    intendedDestination && wrapped(`→ ${intendedDestination}`, 2),
    ...faults.map((fault) => colors.yellow(wrapped(`! ${fault}`, 2))),
    obstacle && colors.red(wrapped(`✗ ${obstacle}`, 2)),
  ]
    .filter(Boolean)
    .join("\n");
}

function renderTriaged({ outcome, draft, to }: Triaged): string {
  return outcome === "filed" ? `Filed ${draft} as ${to}.` : `Rejected ${draft}. It is kept as ${to}.`;
}
