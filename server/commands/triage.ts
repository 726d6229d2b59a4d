import os from "node:os";
import type { Action } from "@/lib/activity/action";
import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { Triaged } from "@/lib/commands/triage";
import { leaseBreaches } from "@/lib/guard/policy/lease-breaches";
import { readAction } from "@/lib/guard/policy/read-action";
import { listLeases } from "@/lib/ledger/leases";
import { authorize } from "@/lib/seats/access";
import { checkDuty } from "@/lib/sharing/leases/duties";
import { describeMatches } from "@/lib/sharing/scan/finding";
import type { Context } from "@/server/context/context";
import { resolveDestination, land, setAside } from "@/server/sharing/quarantine/filing";
import { draftsIn, findDraft, type OpenDraft, openDraft } from "@/server/sharing/quarantine/tray";
import { scanText } from "@/server/sharing/scan/scan";
import type { Handlers } from "./define";

export const triageHandlers: Handlers<"triage" | "drafts" | "draft"> = {
  drafts: (_input, { project, workspace }) => draftsIn(project.root, workspace.settings),

  async draft({ file }, context) {
    const { draft, text } = await open(file, context);
    return { digest: draft.digest, text };
  },

  triage({ file, to, reject, message, seen }, context) {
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
