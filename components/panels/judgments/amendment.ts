import type { Contract } from "@/lib/evidence/change/contract";
import type { InputOf } from "@/server/commands/table";

/** A contract as the form holds it. Lists have one item on each line. */
export interface ContractDraft {
  files: string;
  untouched: string;
  checks: string;
  criteria: string;
  verifier: string;
  commit: boolean;
}

export type Amendment = Omit<InputOf<"task amend">, "task" | "message">;

export function toContractDraft(contract: Contract | null): ContractDraft {
  return {
    files: contract?.files.join("\n") ?? "",
    untouched: contract?.untouched.join("\n") ?? "",
    checks: contract?.checks.join("\n") ?? "",
    criteria: contract?.criteria?.join("\n") ?? "",
    verifier: contract?.verify_by ?? "",
    commit: contract?.commit ?? false,
  };
}

function splitItems(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Only the terms that were edited, so that another judge's change to the rest is not undone. */
export function toAmendment(before: ContractDraft, after: ContractDraft): Amendment {
  const amendment: Amendment = {};
  const edited = (term: Exclude<keyof ContractDraft, "commit">): string[] | null => {
    const items = splitItems(after[term]);
    return items.join("\n") === before[term] ? null : items;
  };
  const files = edited("files");
  const untouched = edited("untouched");
  const checks = edited("checks");
  const criteria = edited("criteria");

  if (files?.length) amendment.file = files;
  if (untouched?.length) amendment.untouched = untouched;
  if (criteria?.length) amendment.criterion = criteria;
  if (checks?.length) amendment.check = checks;
  if (checks?.length === 0) amendment.noChecks = true;
  if (edited("verifier")?.length) amendment.verifyBy = after.verifier;
  if (after.commit !== before.commit) amendment[after.commit ? "requireCommit" : "noCommit"] = true;

  const emptied = (["files", "untouched", "verifier", "criteria"] as const).filter(
    (term) => edited(term)?.length === 0,
  );
  if (emptied.length > 0) amendment.clear = emptied;
  return amendment;
}
