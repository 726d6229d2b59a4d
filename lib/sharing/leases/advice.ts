import { code, shellWord } from "@/lib/base/words";
import { holderLabel, type Lease } from "@/lib/ledger/leases";

export function handoffLine(to: string, topic: string): string {
  return code(`holdpoint handoff send --to ${shellWord(to)} --topic ${shellWord(topic)} -m "what you need"`);
}

/** Who holds a lease, and what is left for anyone else to do. */
export function heldBy(lease: Lease): string {
  const { name, note, seat, holder } = lease;
  const ask = seat && seat !== holder ? `ask with ${handoffLine(seat, "lease")}` : "ask ADMIN to free it";
  const why = note ? `, whose note says ${JSON.stringify(note)}` : "";
  return `${name} is leased to ${holderLabel(lease)}${why}. Only its holder or ADMIN drops a lease: do other work, or ${ask}.`;
}
