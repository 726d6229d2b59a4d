import { Refusal } from "@/lib/commands/refusal";
import { changedRows, type Evidence, type EvidenceRow } from "@/lib/evidence/evidence";
import type { Stage } from "@/lib/fcop/envelope";
import { type Actor, ADMIN } from "@/lib/seats/seat";
import type { Dossier } from "@/lib/workspace/dossier";
import { JUDGMENT_ACTIONS, type JudgmentAction } from "./judgment";
import { standingOf } from "./standing";

export interface Gate {
  /** The stages that the task passes through, in order. */
  moves: Stage[];
  needsEvidence: boolean;
}

/** What an action would do to a task as it stands, or why it cannot. */
export function gateOf(action: JudgmentAction, dossier: Dossier): Gate | Refusal {
  const { id, stage, archived } = dossier.task;
  const { acceptance } = standingOf(dossier);
  const refuse = (advice: string): Refusal => new Refusal("wrong_stage", `${id} is in ${stage}. ${advice}`);
  if (archived) return refuse("An archived task is not judged.");
  if (acceptance === "accepted") return refuse("It is accepted already.");
  switch (action) {
    case "block":
      return { moves: stage === "review" || stage === "done" ? ["active"] : [], needsEvidence: false };
    case "release":
      if (stage === "active") return { moves: ["review"], needsEvidence: true };
      if (stage !== "inbox") return refuse("It is past release: accept it or block it.");
      return acceptance === "blocked" ? { moves: [], needsEvidence: false } : refuse("Nobody has claimed it yet.");
    case "accept":
      if (stage === "inbox") return refuse("Nobody has claimed it yet.");
      if (stage === "active") return { moves: ["review", "done"], needsEvidence: true };
      return { moves: stage === "review" ? ["done"] : [], needsEvidence: true };
  }
}

export function openActions(dossier: Dossier, evidence: Evidence): { action: JudgmentAction; override: boolean }[] {
  return JUDGMENT_ACTIONS.flatMap((action) => {
    const gate = gateOf(action, dossier);
    return gate instanceof Refusal ? [] : [{ action, override: gate.needsEvidence && !evidence.complete }];
  });
}

export interface Ruling {
  action: JudgmentAction;
  by: Actor;
  reason: string;
  override: boolean;
  /** The digest that the judge saw, and its rows where they are still known. */
  seen: { digest: string; rows: EvidenceRow[] | null } | null;
}

/** Refuses a ruling that the judge may not make on these facts. Says whether it took an override. */
export function passGate(ruling: Ruling, dossier: Dossier, evidence: Evidence): { moves: Stage[]; override: boolean } {
  const { action, by, reason, seen } = ruling;
  const { id } = dossier.task;
  if (by.agent !== ADMIN && dossier.authors.has(by.agent)) {
    throw new Refusal("own_work", `You claimed or reported ${id}, so you cannot judge it. Ask ADMIN.`);
  }
  const gate = gateOf(action, dossier);
  if (gate instanceof Refusal) throw gate;
  if (action === "block" && !reason) throw new Refusal("reason_required", "Say why you block it, with -m.");
  if (!gate.needsEvidence) return { moves: gate.moves, override: false };

  if (seen && seen.digest !== evidence.digest) {
    const changes = seen.rows
      ? changedRows(seen.rows, evidence.rows).map(({ fact, after }) => `${fact}: ${after?.found ?? "gone"}`)
      : evidence.rows.map(({ fact, state }) => `${fact} ${state}`);
    throw new Refusal(
      "evidence_changed",
      `The evidence for ${id} changed since you saw it. Now: ${changes.join("; ")}. Look at it again.`,
    );
  }
  if (evidence.complete) return { moves: gate.moves, override: false };
  if (!ruling.override) {
    const gaps = evidence.rows.filter(({ state }) => state !== "met").map(({ fact, found }) => `${fact}: ${found}`);
    throw new Refusal(
      "evidence_incomplete",
      `The evidence for ${id} is incomplete (${gaps.join("; ")}). Block it, or ${action} with --override and a reason.`,
    );
  }
  if (!reason) throw new Refusal("reason_required", "An override needs a reason. Give it with -m.");
  return { moves: gate.moves, override: true };
}
