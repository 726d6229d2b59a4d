import { SYSTEM } from "@/lib/base/actor";
import type { LedgerFact } from "@/lib/ledger/entry";
import { Context, type Session } from "@/server/context/context";

/** Writes the runtime's own facts. */
export function recordFacts(session: Session, ...facts: LedgerFact[]): Promise<void> {
  return session.project.write(async () => new Context(session, SYSTEM).commit(facts));
}
