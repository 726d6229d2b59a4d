import type { CommandName } from "@/lib/commands/table";
import { renderActivity } from "./activity";
import { renderChecked, renderCommits } from "./checks";
import { connectionRenderers } from "./connections";
import { doctorRenderers } from "./doctor";
import { renderEvidence } from "./evidence";
import { importRenderers } from "./import";
import { insightRenderers } from "./insights";
import { renderJudged, renderJudgments } from "./judgments";
import { indented, paragraphs } from "./layout";
import { packageRenderers } from "./packages";
import { policyRenderers } from "./policy";
import { profileRenderers } from "./profile";
import { pruneRenderers } from "./prune";
import type { Renderers } from "./renderer";
import { replayRenderers } from "./replay";
import { approvalRenderers } from "./approvals";
import { leaseRenderers } from "./leases";
import { handoffRenderers } from "./handoffs";
import { teamRenderers } from "./team";
import { triageRenderers } from "./triage";
import { ruleRenderers } from "./rules";
import { searchRenderers } from "./search";
import { renderIdentity, renderSeats } from "./seats";
import { statusRenderers } from "./status";
import { renderDetail, renderIssues, renderTask, renderTasks } from "./tasks";
import { waitRenderers } from "./wait";
import { renderConfiguration, renderInitialised } from "./workspace";

export const RENDERERS: Renderers<CommandName> = {
  init: { text: renderInitialised },
  activity: { text: renderActivity, asJson: (events) => events.map((event) => JSON.stringify(event)).join("\n") },
  "config show": { text: renderConfiguration },
  "config accept": { text: ({ accepted }) => `These settings are in force:\n\n${indented(accepted)}` },
  "task new": { text: renderTask },
  "task start": { text: renderTask },
  "task list": { text: renderTasks },
  "task show": { text: renderDetail },
  "task claim": { text: renderTask },
  "task brief": { text: ({ text }) => text },
  "task timeline": { text: renderActivity },
  "task commits": { text: renderCommits },
  "task diff": {
    text: ({ patch, truncated }) => patch.trimEnd() + (truncated ? "\n[… cut short; ask for one --path …]" : ""),
  },
  "task output": { text: ({ output }) => output.trimEnd() },
  "task amend": { text: renderJudged },
  "task reassign": { text: renderJudged },
  "task cancel": { text: renderJudged },
  "task reopen": { text: renderJudged },
  escalate: { text: renderJudged },
  check: {
    text: renderChecked,
    failed: ({ runs }) => runs.length === 0 || runs.some(({ result }) => result !== "passed"),
  },
  "task archive": { text: renderTask },
  report: { text: ({ id, status, evidence }) => paragraphs(`Filed ${id} (${status}).`, renderEvidence(evidence)) },
  evidence: { text: renderEvidence, failed: ({ complete }) => !complete },
  "issue new": { text: (issue) => renderIssues([issue]) },
  "issue list": { text: renderIssues },
  "issue close": { text: (issue) => renderIssues([issue]) },
  block: { text: renderJudged },
  release: { text: renderJudged },
  accept: { text: renderJudged },
  judgments: { text: renderJudgments },
  "seat list": { text: renderSeats },
  "seat assign": { text: renderSeats },
  "seat vacate": { text: renderSeats },
  "seat declare": { text: renderIdentity },
  "seat dismiss": { text: renderSeats },
  "seat continue": { text: renderSeats },
  "seat history": { text: renderActivity },
  approve: { text: renderSeats },
  deny: { text: renderSeats },
  whoami: { text: renderIdentity },
  ...connectionRenderers,
  ...doctorRenderers,
  ...waitRenderers,
  ...importRenderers,
  ...pruneRenderers,
  ...packageRenderers,
  ...replayRenderers,
  ...insightRenderers,
  ...approvalRenderers,
  ...leaseRenderers,
  ...handoffRenderers,
  ...triageRenderers,
  ...ruleRenderers,
  ...policyRenderers,
  ...profileRenderers,
  ...searchRenderers,
  ...statusRenderers,
  ...teamRenderers,
};
