import { describeDiskFault } from "./disk-faults";
import { errorMessage } from "./words";

/** The protocol's own error codes (specification, section 10). */
export type FcopCode =
  | "WORKSPACE_ID_MISMATCH"
  | "WORKSPACE_ID_CLONE_CONFLICT"
  | "UNSUPPORTED_PROTOCOL"
  | "UNSUPPORTED_WORKSPACE_VERSION"
  | "UNSUPPORTED_ENCODING"
  | "UNSUPPORTED_FILESYSTEM"
  | "INVALID_ENVELOPE"
  | "RELATION_INVALID"
  | "REFERENCE_UNRESOLVED"
  | "BRANCH_DEPTH_EXCEEDED"
  | "BRANCH_NOT_TERMINAL"
  | "ROOT_NOT_ACTIVE"
  | "REPORT_REQUIRED"
  | "REPORT_HEAD_AMBIGUOUS"
  | "ATTEMPT_MISMATCH"
  | "REVIEW_REQUIRED"
  | "FAMILY_CONVERGENCE_REQUIRED"
  | "FAMILY_CONVERGENCE_MISMATCH"
  | "EVIDENCE_DIGEST_MISMATCH"
  | "AUTHORIZATION_REQUIRED"
  | "AUTHORIZATION_INVALID"
  | "AUTHORIZATION_EXPIRED"
  | "AUTHORIZATION_REUSED"
  | "AUTHORIZATION_PROFILE_UNAVAILABLE"
  | "OPERATION_ID_CONFLICT"
  | "INVALID_TRANSITION"
  | "LEGACY_TRANSITION_NOT_ALLOWED"
  | "TARGET_ALREADY_EXISTS_DIFFERENT"
  | "STATE_AMBIGUOUS"
  | "RECOVERY_REQUIRED"
  | "LOCK_RECOVERY_REQUIRED";

export type RefusalCode =
  | "usage"
  | "no_workspace"
  | "read_only"
  | "not_found"
  | "ambiguous"
  | "unreadable"
  | "unbound"
  | "not_admin"
  | "not_judge"
  | "no_profile"
  | "not_recipient"
  | "own_work"
  | "wrong_stage"
  | "already_claimed"
  | "blocked"
  | "waiting"
  | "escalated"
  | "seat_conflict"
  | "seat_held"
  | "already_seated"
  | "reason_required"
  | "evidence_incomplete"
  | "evidence_changed"
  | "leased"
  | "not_your_duty"
  | "scan_failed"
  | "exists"
  | "bad_destination"
  | "expired"
  | "invalid_settings"
  | "newer_format"
  | "limit"
  | "busy"
  | "failed";

export interface RefusalData {
  code: RefusalCode;
  message: string;
  /** The protocol's own code, where FCoP 4 has one for the case. */
  fcop?: FcopCode;
}

/** A command's "no": a code for programs, and a sentence that says what to do next. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly fcop: FcopCode | undefined;

  constructor(code: RefusalCode, message: string, fcop?: FcopCode) {
    super(message);
    this.code = code;
    this.fcop = fcop;
  }
}

export function toRefusal(error: unknown): RefusalData {
  if (error instanceof Refusal)
    return { code: error.code, message: error.message, ...(error.fcop && { fcop: error.fcop }) };
  return { code: "failed", message: describeDiskFault(error) ?? errorMessage(error) };
}
