import * as z from "zod";
import type { EvidenceRow, RowData } from "./row";

/** A row as a judgment keeps it. Stored judgments are never rewritten, so older rows are upgraded as they are read. */
export const storedRowSchema = z
  .object({
    fact: z.string(),
    state: z.enum(["met", "failed", "unknown"]),
    expected: z.string(),
    found: z.string(),
    source: z.string(),
    diagnostics: z.array(z.string()),
    reproduce: z.string(),
    data: z.record(z.string(), z.array(z.string())).optional(),
  })
  .transform((row): EvidenceRow => ({ ...row, data: row.data ?? dataInFirstFormat(row.reproduce) }));

/** Release 0.1.0 stored no data. The one fact of it that is compared later, the commit, stands in the row's command. */
function dataInFirstFormat(reproduce: string): RowData {
  const commit = /^git show --stat ([0-9a-f]+)$/.exec(reproduce)?.[1];
  return commit ? { commit: [commit] } : {};
}
