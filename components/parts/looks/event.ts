import { Ban, CircleQuestionMark, Hand, LoaderCircle, MessageSquareQuote, TriangleAlert, Undo2 } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import type { Exit, StreamEvent } from "@/lib/activity/event";
import { withShortIds } from "@/lib/base/actor";
import { formatDuration } from "@/lib/base/duration";
import { resultLook } from "./check";
import { STATE_LOOKS } from "./evidence";
import { ACTION_LOOKS } from "./judgment";

/** An event as the stream words it. */
export interface EventLine {
  kind: string;
  text: string;
  monospace?: boolean;
  /** Background to the work, rather than the work. */
  faint?: boolean;
  aside?: string;
  outcome?: Look;
}

const ONLY_A_CLAIM: Look = { label: "a claim, not a result", tone: "neutral", icon: MessageSquareQuote };

const CONFLICT: Look = { label: "conflict", tone: "caution", icon: TriangleAlert };
const AT_A_PROMPT: Look = { label: "at a prompt", tone: "outline", icon: Hand };
const PUSHED_BACK: Look = { label: "pushed back", tone: "caution", icon: Undo2 };

const JUDGMENT_LOOKS: Readonly<Record<string, Look>> = ACTION_LOOKS;

export function exitLook(exit: Exit): Look {
  switch (exit.kind) {
    case "code":
      return { ...STATE_LOOKS[exit.code === 0 ? "met" : "failed"], label: `exit ${exit.code}` };
    case "failed":
      return { ...STATE_LOOKS.failed, label: "failed, no code" };
    case "running":
      return { label: "running", tone: "accent", icon: LoaderCircle };
    case "not_run":
      return { label: "not run", tone: "neutral", icon: Ban };
    case "killed":
      return { label: "killed", tone: "caution", icon: CircleQuestionMark };
    case "unknown":
      return { label: "exit unknown", tone: "caution", icon: CircleQuestionMark };
  }
}

function tokens(amount: number | undefined): string {
  return amount?.toLocaleString() ?? "unknown";
}

function words(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

export function describeEvent(event: StreamEvent): EventLine {
  switch (event.kind) {
    case "shell": {
      const aside = words(
        event.background && "background",
        event.durationMs !== undefined && formatDuration(event.durationMs, "run"),
      );
      return { kind: "shell", text: event.command, monospace: true, aside, outcome: exitLook(event.exit) };
    }
    case "read":
      return { kind: "read", text: event.path, monospace: true };
    case "edit": {
      const { added, removed } = event;
      const aside = words(added !== undefined && `+${added}`, removed !== undefined && `−${removed}`);
      return { kind: "edit", text: event.path, monospace: true, aside };
    }
    case "subagent_end":
    case "turn_end": {
      const kind = event.kind === "turn_end" ? "turn end" : "sub-agent end";
      if (!event.text && !event.status) return { kind, text: "Ended without a message", faint: true };
      return { kind, text: event.text, aside: event.status && `says “${event.status}”`, outcome: ONLY_A_CLAIM };
    }
    case "subagent_start":
      return { kind: "sub-agent", text: event.text || "Started" };
    case "session_start":
      return { kind: "session", text: "Started" };
    case "idle":
      return { kind: "session", text: "Idle", faint: true };
    case "session_end":
      return { kind: "session", text: "Ended" };
    case "tool":
      return {
        kind: "tool",
        text: words(event.name, event.text),
        outcome: event.pending ? exitLook({ kind: "running" }) : undefined,
      };
    case "usage":
      return {
        kind: "usage",
        text: `Tokens: ${tokens(event.inputTokens)} in, ${tokens(event.outputTokens)} out`,
        faint: true,
      };
    case "reasoning":
      return { kind: "reasoning", text: event.text, faint: true };
    case "waiting":
      return { kind: "waiting", text: event.text || "Waits for an answer", outcome: AT_A_PROMPT };
    case "proof":
    case "lease":
    case "handoff":
    case "triage":
    case "team":
      return { kind: event.kind, text: event.text };
    case "seat":
      return {
        kind: "seat",
        text: withShortIds(event.text),
        outcome: event.outcome === "conflict" ? CONFLICT : undefined,
      };
    case "request":
      return { kind: "request", text: withShortIds(event.text) };
    case "push_back":
      return { kind: "push-back", text: event.text, outcome: PUSHED_BACK };
    case "report":
      return { kind: "report", text: event.text, outcome: event.outcome === "done" ? ONLY_A_CLAIM : undefined };
    case "judgment":
      return { kind: "judgment", text: event.text, outcome: JUDGMENT_LOOKS[event.outcome ?? ""] };
    case "check":
      return { kind: "check", text: event.text, outcome: resultLook(event.outcome) };
    case "prompt":
    case "message":
    case "move":
    case "settings":
      return { kind: event.kind, text: event.text };
  }
}
