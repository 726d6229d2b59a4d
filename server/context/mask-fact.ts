import type { LedgerFact } from "@/lib/ledger/entry";
import { maskedAtOnce } from "@/server/store/secrets";

/** What is run or compared later, and so is stored as it is. A judgment is masked before its REVIEW is hashed. */
const VERBATIM: Partial<Record<LedgerFact["type"], string>> = {
  settings: "text",
  check: "command",
  approval_requested: "standing",
  request: "input",
  judgment: "record",
};

export function maskFact(fact: LedgerFact, folders: string[]): LedgerFact {
  const exact = Object.entries(fact).filter(([key]) => key === VERBATIM[fact.type]);
  return { ...maskedAtOnce(fact, ...folders), ...Object.fromEntries(exact) };
}
