import { type Fields, isFields, text, texts } from "@/lib/base/fields";

/** A file that an event relies on, and its SHA-256 at the time. */
export interface Citation {
  id: string;
  sha256: string | null;
}

export interface Event4 {
  tool: string | null;
  attempt: string | null;
  evidence: Citation[];
  authorization: Citation | null;
  familyDigest: string | null;
}

interface File4 {
  /** Of the file as stored. Empty for one that is not stored yet. */
  sha256: string;
  references: string[];
}

export interface Task4 extends File4 {
  branchOf: string | null;
  operationId: string | null;
  /** For a task in two folders, how far its move got. Absent where no receipt accounts for the copies. */
  recovery?: RecoveryClass;
}

export interface Report4 extends File4 {
  attempt: string | null;
  /** `final` or `replacement`. */
  kind: string | null;
}

export interface Review4 extends File4 {
  attempt: string | null;
  /** Such as `acceptance`, `authorization` or `assessment`. */
  kind: string | null;
  familyDigest: string | null;
  profile: string | null;
  /** The move that it authorizes. */
  transition: { from: string | null; to: string | null } | null;
}

interface Stored {
  fields: Fields;
  sha256?: string;
}

export function isVersion4({ protocol, version }: Fields): boolean {
  return protocol === "fcop" && (version === "4" || version === 4);
}

export function parseEvent4(fields: Fields): Event4 {
  const digests = texts(fields.evidence_digest);
  const authorization = text(fields, "authorization_ref");
  return {
    tool: text(fields, "tool"),
    attempt: text(fields, "attempt_id"),
    evidence: texts(fields.evidence_ref).map((id, index) => ({ id, sha256: digests[index] ?? null })),
    authorization: authorization ? { id: authorization, sha256: text(fields, "authorization_digest") } : null,
    familyDigest: text(fields, "family_digest"),
  };
}

export function parseTask4({ fields, sha256 = "" }: Stored): Task4 {
  return {
    sha256,
    references: texts(fields.references),
    branchOf: text(fields, "branch_of"),
    operationId: text(fields, "operation_id"),
  };
}

export function parseReport4({ fields, sha256 = "" }: Stored): Report4 {
  return {
    sha256,
    references: texts(fields.references),
    attempt: text(fields, "attempt_id"),
    kind: text(fields, "report_kind"),
  };
}

export function parseReview4({ fields, sha256 = "" }: Stored): Review4 {
  const { transition } = fields;
  return {
    sha256,
    references: texts(fields.references),
    attempt: text(fields, "attempt_id"),
    kind: text(fields, "review_kind"),
    familyDigest: text(fields, "family_digest"),
    profile: text(fields, "profile_ref"),
    transition: isFields(transition) ? { from: text(transition, "from"), to: text(transition, "to") } : null,
  };
}

/** An issue has no status in FCoP 4. An assessment that says `closed` or `reopened` does so to those that it references. */
export function issuesDecidedBy({ v4, decision }: { v4?: Review4; decision: string }): string[] {
  if (v4?.kind !== "assessment" || (decision !== "closed" && decision !== "reopened")) return [];
  return [...new Set(v4.references)].filter((id) => id.startsWith("ISSUE-"));
}

export type RecoveryClass =
  "NOT_COMMITTED" | "RECOVERABLE_DUPLICATE" | "COMMITTED" | "DIVERGENT_DUPLICATE" | "INDETERMINATE";
