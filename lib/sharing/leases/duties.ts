import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { isSameName } from "@/lib/ledger/leases";
import type { LeaseSettings } from "@/lib/settings/leases";
import { handoffLine } from "./advice";

/** Why this seat may not do a duty, if it may not. One that has no owner is anyone's. */
export function dutyObjection(duty: string, seat: string | null, { duties = {} }: LeaseSettings): string | null {
  const owner = Object.entries(duties).find(([name]) => isSameName(name, duty))?.[1];
  if (!owner || seat === owner || seat === ADMIN) return null;
  return `Only ${owner} does ${duty} here. Hand it off: ${handoffLine(owner, duty)}.`;
}

export function checkDuty(duty: string, { seat }: { seat: string | null }, settings: LeaseSettings): void {
  const objection = dutyObjection(duty, seat, settings);
  if (objection) throw new Refusal("not_your_duty", objection);
}
