import {
  Archive,
  Ban,
  CircleDashed,
  CircleDot,
  CircleEllipsis,
  CircleStop,
  Circle,
  GitMerge,
  GitPullRequestClosed,
  History,
  Trash2,
  Undo2,
  MessageSquareQuote,
  type LucideIcon,
} from "lucide-react";
import type { Look } from "@/components/ui/badge";
import { capitalised } from "@/lib/base/words";
import type { Stage } from "@/lib/fcop/envelope";
import type { Claim } from "@/lib/fcop/judgment-record";
import { describeLanding } from "@/lib/tasks/landing";
import type { Task } from "@/lib/views/tasks/views";
import { ACTION_LOOKS } from "./judgment";

/** No stage wears a tick: a folder says nothing of the work in it. */
export const STAGE_LOOKS: Record<Stage, { label: string; icon: LucideIcon }> = {
  inbox: { label: "Inbox", icon: Circle },
  active: { label: "Active", icon: CircleDot },
  review: { label: "Review", icon: CircleEllipsis },
  done: { label: "Done", icon: CircleStop },
  archive: { label: "Archive", icon: Archive },
  history: { label: "History", icon: History },
};

/** The claim that awaits a judgment, else the one that the last judgment answered. */
export function shownClaim(task: Task): Claim | null {
  return task.claim ?? task.verdict?.claim ?? null;
}

export function claimLook(task: Task): Look | null {
  const claim = shownClaim(task);
  if (!claim) return null;
  const open = task.claim !== null;
  const what = claim.kind === "turn_end" ? "a result" : "done";
  return {
    label: `${open ? "Claims" : "Claimed"} ${what}`,
    tone: open ? "outline" : "neutral",
    icon: MessageSquareQuote,
  };
}

export function acceptanceLook({ acceptance, stage }: Task): Look {
  switch (acceptance) {
    case "blocked":
      return ACTION_LOOKS.block;
    case "released":
      return ACTION_LOOKS.release;
    case "accepted":
      return ACTION_LOOKS.accept;
    case "escalated":
      return ACTION_LOOKS.escalate;
    case "void":
      return { label: "Void", tone: "neutral", icon: Ban };
    case "unjudged": {
      const closed = stage === "done" || stage === "archive" || stage === "history";
      return {
        label: closed ? "Never judged" : "Not judged",
        tone: stage === "done" ? "caution" : "neutral",
        icon: CircleDashed,
      };
    }
  }
}

/** Null for work that is not on main, and that nobody expects there yet. */
export function landingLook(task: Task, branch?: string): Look | null {
  const label = capitalised(describeLanding(task, branch));
  if (task.discarded) return { label, tone: "neutral", icon: Trash2 };
  switch (task.landing.state) {
    case "landed":
      return { label, tone: "neutral", icon: GitMerge };
    case "reverted":
      return { label, tone: "caution", icon: Undo2 };
    case "conflict":
    case "failing":
      return { label, tone: "fail", icon: GitPullRequestClosed };
    case "not_landed":
      return null;
  }
}

/** Who asked for a task, and who does it. */
export function routeLabel(task: Task): string {
  return `${task.origin === "session" ? "Prompt" : senderLabel(task)} → ${task.seat}`;
}

export function senderLabel({ sender, actingSeat }: { sender: string; actingSeat: string | null }): string {
  return actingSeat && actingSeat !== sender ? `${actingSeat}, acting as ${sender}` : sender;
}
