import type { FcopCode } from "@/lib/fcop4/errors";
import { diskFaultOf } from "./disk-faults";
import { messageOf } from "@/lib/text/words";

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

export function refusalOf(error: unknown): RefusalData {
  if (error instanceof Refusal)
    return { code: error.code, message: error.message, ...(error.fcop && { fcop: error.fcop }) };
  return { code: "failed", message: diskFaultOf(error) ?? messageOf(error) };
}
