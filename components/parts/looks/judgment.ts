import {
  ArrowRight,
  ArrowUp,
  Ban,
  Bot,
  Cog,
  FileText,
  Hand,
  PenLine,
  RotateCcw,
  ShieldAlert,
  Stamp,
  User,
  UserPen,
  type LucideIcon,
} from "lucide-react";
import type { Look } from "@/components/ui/badge";
import type { JudgmentAction, Decision } from "@/lib/fcop/judgment-record";
import type { Judgment } from "@/lib/judgments/judgment";

export const ACTION_LOOKS: Record<JudgmentAction, Look> = {
  block: { label: "Blocked", tone: "fail", icon: Hand },
  release: { label: "Released", tone: "accent", icon: ArrowRight },
  accept: { label: "Accepted", tone: "outline", icon: Stamp },
  escalate: { label: "Escalated", tone: "caution", icon: ArrowUp },
  amend: { label: "Amended", tone: "outline", icon: PenLine },
  reassign: { label: "Reassigned", tone: "outline", icon: UserPen },
  cancel: { label: "Cancelled", tone: "outline", icon: Ban },
  reopen: { label: "Reopened", tone: "outline", icon: RotateCcw },
};

export const ACTION_VERBS: Record<Decision, { verb: string; key: string }> = {
  block: { verb: "Block", key: "B" },
  release: { verb: "Release", key: "R" },
  accept: { verb: "Accept", key: "A" },
};

export const OVERRIDE: Look = { label: "By override", tone: "caution", icon: ShieldAlert };

export const JUDGE_LOOKS: Record<Judgment["judge"], { label: string; icon: LucideIcon; avatar: string }> = {
  person: { label: "person", icon: User, avatar: "rounded-full bg-ink text-surface" },
  agent: { label: "agent", icon: Bot, avatar: "rounded bg-accent-wash text-accent" },
  automatic: {
    label: "automatic verdict",
    icon: Cog,
    avatar: "rounded-full border border-dotted border-muted text-muted",
  },
  other: { label: "outside review", icon: FileText, avatar: "rounded border border-dashed border-line-strong" },
};

export const INTEGRITY_WARNINGS: Record<Judgment["integrity"], string | null> = {
  witnessed: null,
  unwitnessed: "Unwitnessed: it was not made through Holdpoint, and opens no gate.",
  edited: "Edited: its file has changed since the judgment was made.",
  deleted: "Deleted: its file is gone. This is the ledger’s copy.",
};

/** Only a judgment that counts wears a verdict's colour. */
export function decisionLook({ action, decision, integrity }: Judgment): Look {
  if (action === null) return { label: decision.replaceAll("_", " "), tone: "neutral" };
  return integrity === "unwitnessed" ? { ...ACTION_LOOKS[action], tone: "neutral" } : ACTION_LOOKS[action];
}

/** A solid frame is for what Holdpoint witnessed. */
export function judgmentBorder({ judge, integrity }: Judgment): string | null {
  if (judge === "automatic") return "border-dotted border-line-strong bg-canvas";
  return integrity === "unwitnessed" ? "border-dashed border-line-strong" : null;
}
