import type { CommandName } from "@/lib/commands/table";
import { actionRenderers } from "./actions";
import { activityRenderers } from "./activity";
import { approvalRenderers } from "./approvals";
import { connectionRenderers } from "./connections";
import { doctorRenderers } from "./doctor";
import { evidenceRenderers } from "./evidence";
import { handoffRenderers } from "./handoffs";
import { importRenderers } from "./import";
import { insightRenderers } from "./insights";
import { judgmentRenderers } from "./judgments";
import { leaseRenderers } from "./leases";
import { packageRenderers } from "./packages";
import { policyRenderers } from "./policy";
import { profileRenderers } from "./profile";
import { pruneRenderers } from "./prune";
import type { Renderers } from "./renderer";
import { replayRenderers } from "./replay";
import { ruleRenderers } from "./rules";
import { searchRenderers } from "./search";
import { seatRenderers } from "./seats";
import { statusRenderers } from "./status";
import { taskRenderers } from "./tasks";
import { teamRenderers } from "./team";
import { triageRenderers } from "./triage";
import { waitRenderers } from "./wait";
import { workspaceRenderers } from "./workspace";

export const RENDERERS: Renderers<CommandName> = {
  ...actionRenderers,
  ...activityRenderers,
  ...approvalRenderers,
  ...connectionRenderers,
  ...doctorRenderers,
  ...evidenceRenderers,
  ...handoffRenderers,
  ...importRenderers,
  ...insightRenderers,
  ...judgmentRenderers,
  ...leaseRenderers,
  ...packageRenderers,
  ...policyRenderers,
  ...profileRenderers,
  ...pruneRenderers,
  ...replayRenderers,
  ...ruleRenderers,
  ...searchRenderers,
  ...seatRenderers,
  ...statusRenderers,
  ...taskRenderers,
  ...teamRenderers,
  ...triageRenderers,
  ...waitRenderers,
  ...workspaceRenderers,
};
