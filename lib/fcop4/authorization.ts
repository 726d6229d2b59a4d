import { Refusal } from "@/lib/base/refusal";
import type { Stage } from "@/lib/fcop/envelope";

/** Holdpoint's id among a workspace's authorization profiles. */
export const PROFILE = "profile:holdpoint";

/** What one authorization is good for. */
export interface Grant {
  from: Stage;
  to: Stage;
  /** The attempt that the task leaves. */
  attempt: string;
  /** Only for the archiving of a root with branches. */
  familyDigest?: string;
}

/**
 * The header keys that make a REVIEW the authorization of one move. Each is issued in the write that spends it,
 * so it never lies about to expire or be used twice. The proof is no secret: the ledger is the witness.
 */
export function authorizationFields({ from, to, attempt, familyDigest }: Grant, seat: string, at: string): object {
  return {
    attempt_id: attempt,
    family_digest: familyDigest,
    profile_ref: PROFILE,
    transition: { from, to },
    issued_at: at,
    authorization_scope: "single_use",
    operation_kind: "lifecycle_transition",
    issuer_proof: { seat, ledger_at: at },
  };
}

export function checkIsAdopted(isAdopted: boolean, task: string, { from, to }: Grant): void {
  if (isAdopted) return;
  throw new Refusal(
    "no_profile",
    `Moving ${task} from ${from} to ${to} needs an authorization, and this workspace has not adopted ${PROFILE}. ` +
      "ADMIN adopts it with `holdpoint profile adopt`.",
    "AUTHORIZATION_PROFILE_UNAVAILABLE",
  );
}
