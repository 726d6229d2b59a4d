import { hashValue } from "@/lib/base/digest";
import type { EvidenceRow } from "./row";

const ROW_DIGEST_LENGTH = 8;

/** The source of a row in a replay, for a moment of which nothing is known. */
export const NOT_RECORDED = "not recorded";

/** Of its facts alone, so that rewording a sentence changes nothing. */
export function rowDigest({ fact, state, diagnostics, data }: EvidenceRow): string {
  return hashValue({ fact, state, diagnostics, data }).slice(0, ROW_DIGEST_LENGTH);
}

/** A digest is its rows' digests in a row, so it alone can tell a stale judge which of them changed. */
export function rowsNotIn(digest: string, rows: readonly EvidenceRow[]): EvidenceRow[] {
  const seen = new Set(digest.match(new RegExp(`.{${ROW_DIGEST_LENGTH}}`, "g")));
  return rows.filter((row) => !seen.has(rowDigest(row)));
}

export interface RowChange {
  fact: string;
  before: EvidenceRow | null;
  after: EvidenceRow | null;
}

/** Every difference between two looks at the evidence. */
export function changedRows(before: readonly EvidenceRow[], after: readonly EvidenceRow[]): RowChange[] {
  return pairRows(before, after).filter(
    (pair) => !pair.before || !pair.after || rowDigest(pair.before) !== rowDigest(pair.after),
  );
}

/** What a judge would want to hear of: a row in another state, or another commit. Moving on a stage is neither. */
export function changedSinceJudgment(seen: readonly EvidenceRow[], now: readonly EvidenceRow[]): RowChange[] {
  return pairRows(seen, now).filter(({ before, after }) => {
    if (!before || !after || after.source === NOT_RECORDED) return false;
    return (
      before.state !== after.state || (before.data.commit?.[0] ?? after.data.commit?.[0]) !== after.data.commit?.[0]
    );
  });
}

function pairRows(before: readonly EvidenceRow[], after: readonly EvidenceRow[]): RowChange[] {
  return [...new Set([...before, ...after].map((row) => row.fact))].map((fact) => ({
    fact,
    before: before.find((row) => row.fact === fact) ?? null,
    after: after.find((row) => row.fact === fact) ?? null,
  }));
}
