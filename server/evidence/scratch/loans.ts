import { isVirtualEnv } from "@/server/git/unignored-packages";
import fs from "node:fs";
import path from "node:path";
import { isCache, isDependency, isEnvFile } from "@/lib/evidence/change/ignored";
import { isBookkeeping, isLitter } from "@/lib/evidence/change/paths";
import type { Checkout } from "@/server/git/checkout";
import { listIgnored } from "@/server/git/ignored";
import { entriesIn } from "@/server/system/files";
import { isWithin } from "@/server/system/paths";

/** An ignored file or folder of the user's, of which a scratch checkout gets a copy. */
export interface Loan {
  /** From the top of the repository. */
  path: string;
  /** The top of the worktree that has it. */
  lender: string;
  isDependency: boolean;
}

/** All that the first checkout ignores. The others supply the packages and `.env` files that it lacks. */
export async function findLoans(sources: readonly Checkout[], prefix: string): Promise<Loan[]> {
  const listings = await Promise.all(sources.map(({ top }) => listIgnored(top)));
  const loans: Loan[] = [];
  for (const [rank, { top }] of sources.entries()) {
    const nearer = [...loans];
    for (const entry of listings[rank] ?? []) {
      const file = path.join(top, entry);
      if (isCache(entry) || isLitter(entry) || isBookkeeping(`${path.posix.relative(prefix, entry)}/`)) continue;
      if (path.basename(file) === "target" && fs.existsSync(path.join(file, "../Cargo.toml"))) continue;
      const loan = { path: entry, lender: top, isDependency: holdsPackages(top, entry) };
      // Test runners make a node_modules for their caches alone.
      if (path.basename(file) === "node_modules" && entriesIn(file).every(({ name }) => /^\.(?!bin$)/.test(name)))
        continue;
      const isWanted = rank === 0 || loan.isDependency || isEnvFile(entry);
      if (isWanted && !nearer.some((other) => isWithin(other.path, entry) || isWithin(entry, other.path)))
        loans.push(loan);
    }
  }
  return loans;
}

export function holdsPackages(top: string, entry: string): boolean {
  const file = path.join(top, entry);
  if (isEnvFile(entry) && entriesIn(file).length === 0) return false;
  return isDependency(entry) || isVirtualEnv(file);
}
