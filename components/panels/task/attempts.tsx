import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { Attempt } from "@/lib/fcop4/attempts";
import { BEGINNINGS } from "@/lib/views/tasks/lineage-words";
import type { Report } from "@/lib/views/tasks/views";
import { Reports } from "./reports";

/** A task's reports under the attempts that they belong to, the current one first. */
export function Attempts({ attempts, reports }: { attempts: Attempt[]; reports: Report[] }): ReactNode {
  const strays = reports.filter(({ lineage }) => !lineage?.attempt);
  return (
    <div className="space-y-5">
      {attempts.toReversed().map(({ id, number, began, by, at }) => {
        const own = reports.filter(({ lineage }) => lineage?.attempt === number);
        return (
          <section key={id} aria-label={`Attempt ${number}`} className="space-y-2">
            <div className="flex flex-wrap gap-x-2 text-xs text-muted">
              <h3 title={id} className="font-semibold text-ink">
                Attempt {number}
                {number === attempts.length && " (current)"}
              </h3>
              <span>
                {BEGINNINGS[began]} by {by}, <Time at={at} />
              </span>
            </div>
            {own.length > 0 ? <Reports reports={own} /> : <p className="text-muted">No report in this attempt.</p>}
          </section>
        );
      })}
      {strays.length > 0 && <Reports reports={strays} />}
    </div>
  );
}
