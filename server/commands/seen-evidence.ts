import type { Evidence, EvidenceRow } from "@/lib/evidence/evidence";

const MOST_KEPT = 500;

/** The evidence that a long-lived session has shown, so that a stale judge can be told exactly what changed. */
export class SeenEvidence {
  readonly #rows = new Map<string, EvidenceRow[]>();

  remember({ digest, rows }: Evidence): void {
    this.#rows.delete(digest);
    this.#rows.set(digest, rows);
    const [oldest] = this.#rows.keys();
    if (oldest && this.#rows.size > MOST_KEPT) this.#rows.delete(oldest);
  }

  rowsOf(digest: string): EvidenceRow[] | null {
    return this.#rows.get(digest) ?? null;
  }
}
