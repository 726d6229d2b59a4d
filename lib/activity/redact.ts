import type { AgentEvent } from "./event";
import type { GuardDecision } from "./guard-decision";
import { maskSecrets } from "./secrets";

const KEPT_AT_EACH_END = 4000;

export function headAndTail(text: string): string {
  const dropped = text.length - 2 * KEPT_AT_EACH_END;
  if (dropped <= 100) return text;
  return `${text.slice(0, KEPT_AT_EACH_END)}\n[… ${dropped} characters left out …]\n${text.slice(-KEPT_AT_EACH_END)}`;
}

/** An event as it may be stored. Masking comes first, so that a cut never leaves half a secret. */
export function redacted(told: AgentEvent): AgentEvent {
  const event = told.guard ? { ...told, guard: redactedDecision(told.guard) } : told;
  if (event.kind === "shell") {
    return { ...event, command: clean(event.command), ...(event.output ? { output: clean(event.output) } : {}) };
  }
  return "text" in event && event.text ? { ...event, text: clean(event.text) } : event;
}

function redactedDecision(verdict: GuardDecision): GuardDecision {
  const breaches = verdict.breaches?.map((breach) => ({ ...breach, reason: clean(breach.reason) }));
  return { ...verdict, why: clean(verdict.why), breaches, diff: verdict.diff && clean(verdict.diff) };
}

function clean(text: string): string {
  return headAndTail(maskSecrets(text));
}
