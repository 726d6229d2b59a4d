import type { Contract } from "@/lib/evidence/change/contract";
import type { Priority, SEVERITIES } from "@/lib/fcop/envelope";
import type { Seat } from "@/lib/seats/seat";
import type { InputOf } from "@/server/commands/table";

/** A list being filled in. What is still in the field counts too, so sending early loses nothing. */
export interface Tokens {
  chosen: string[];
  typed: string;
}

/** Null is "as the project's default". */
export interface TaskFormValues {
  title: string;
  body: string;
  to: string | null;
  priority: Priority;
  commit: boolean | null;
  checks: string[] | null;
  verifier: string;
  /** One on each line. */
  criteria: string;
  files: Tokens;
  untouched: Tokens;
  after: Tokens;
  parent: Tokens;
}

export interface IssueFormValues {
  title: string;
  body: string;
  severity: (typeof SEVERITIES)[number];
  task: Tokens;
}

const NONE: Tokens = { chosen: [], typed: "" };

export const BLANK_TASK: TaskFormValues = {
  title: "",
  body: "",
  to: null,
  priority: "P2",
  commit: null,
  checks: null,
  verifier: "",
  criteria: "",
  files: NONE,
  untouched: NONE,
  after: NONE,
  parent: NONE,
};

export const BLANK_ISSUE: IssueFormValues = { title: "", body: "", severity: "medium", task: NONE };

export function tokenValues({ chosen, typed }: Tokens): string[] {
  return [...new Set([...chosen, typed.trim()])].filter(Boolean);
}

export function toTaskInput(draft: TaskFormValues, to: string, defaults: Contract): InputOf<"task new"> {
  const checks = draft.checks ?? defaults.checks;
  return {
    to,
    title: draft.title,
    message: draft.body,
    priority: draft.priority,
    file: tokenValues(draft.files),
    untouched: tokenValues(draft.untouched),
    criterion: draft.criteria.split("\n").filter((line) => line.trim()),
    check: checks,
    noChecks: checks.length === 0,
    noCommit: draft.commit === false,
    verifyBy: draft.verifier || undefined,
    after: tokenValues(draft.after),
    parent: tokenValues(draft.parent).at(-1),
  };
}

export function toIssueInput({ title, body, severity, task }: IssueFormValues): InputOf<"issue new"> {
  return { title, message: body, severity, task: tokenValues(task).at(-1) };
}

/** DEV, or else the first role that does not judge. */
export function usualRecipient(seats: readonly Seat[]): string {
  return (seats.find(({ seat }) => seat === "DEV") ?? seats.find(({ judges }) => !judges) ?? seats[0])?.seat ?? "TEAM";
}
