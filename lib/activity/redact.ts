import type { AgentEvent } from "./event";
import type { GuardDecision } from "./guard-decision";

export const MASK = "[masked]";
const KEPT_AT_EACH_END = 4000;

/** Where a pattern has a group, the group is the label that stays. */
const SECRETS = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /()\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AIza)[\w-]{20,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]{8,}/g,
  /(\b(?:Bearer|Authorization: (?:Basic|token)) )[\w.~+/=-]{8,}/gi,
  /(:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /((?:password|passwd|secret|token|api[_-]?key|(?:access|secret|private)[_-]?key)["']?(?:=|: ?(?=["'])))(?:"[^"\n]+"|'[^'\n]+'|[^\s"'&;]{4,})/gi,
  /(--(?:password|token|api-key|secret) )[^\s-]\S*/g,
];

export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text);
}

export function secretsIn(text: string): string[] {
  return SECRETS.flatMap((secret) =>
    [...text.matchAll(secret)].map(([match, label = ""]) => match.slice(label.length)),
  );
}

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
