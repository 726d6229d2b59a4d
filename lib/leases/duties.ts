import { Refusal } from "@/lib/commands/refusal";
import { ADMIN } from "@/lib/seats/seat";
import { handoffLine } from "./advice";
import { isSameName } from "./lease";
import type { LeaseSettings } from "./settings";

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
