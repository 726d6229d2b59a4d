import { rowDigest } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";

/** Whether a done report offers just what was blocked: the same commit, with the same facts. */
export function repeatsBlocked(block: JudgmentRecord, rows: readonly EvidenceRow[]): boolean {
  const wasReported = block.rows.some(({ fact, state }) => fact === "report" && state === "met");
  const facts = (all: readonly EvidenceRow[]): string =>
    all.flatMap((row) => (row.fact === "report" ? [] : rowDigest(row))).join();
  return wasReported && rows.some(({ data }) => data.commit?.length) && facts(rows) === facts(block.rows);
}
