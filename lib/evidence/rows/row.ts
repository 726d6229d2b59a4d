import { DIAGNOSTICS, type Diagnostic, type EvidenceRow, type RowState } from "./evidence";

type RowHead = Pick<EvidenceRow, "fact" | "expected" | "source" | "reproduce">;

export interface Finding {
  diagnostic: Diagnostic | null;
  state: Exclude<RowState, "met">;
  text: string;
}

export function finding(diagnostic: Diagnostic, text: string): Finding {
  return { diagnostic, state: DIAGNOSTICS[diagnostic], text };
}

/** Something could not be established, through no fault that has a name. */
export function doubt(text: string): Finding {
  return { diagnostic: null, state: "unknown", text };
}

/** A row is met only where nothing was found against it, and a failure outranks a doubt. */
export function buildRow(head: RowHead, findings: readonly Finding[], whenMet = ""): EvidenceRow {
  const failed = findings.some(({ state }) => state === "failed");
  return {
    ...head,
    state: findings.length === 0 ? "met" : failed ? "failed" : "unknown",
    found: findings.length === 0 ? whenMet : findings.map(({ text }) => text).join(". "),
    diagnostics: [...new Set(findings.flatMap(({ diagnostic }) => diagnostic ?? []))],
  };
}
