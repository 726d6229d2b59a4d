import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";
import { code, count } from "@/lib/base/words";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { idFromName, shortId } from "@/lib/fcop/names";

function inCode(items: readonly string[]): string {
  return items.map(code).join(", ");
}

/** The terms that an amendment put in force. */
export function Terms({ terms }: { terms: NonNullable<JudgmentRecord["terms"]> }): ReactNode {
  const { contract, after, acknowledged } = terms;
  const said = {
    Commit: contract.commit ? "required" : "not required",
    Files: inCode(contract.files),
    Untouched: inCode(contract.untouched),
    Checks: inCode(contract.checks) || "none",
    Verifier: contract.verify_by ?? "",
    After: after.map((task) => shortId(idFromName(task))).join(", "),
    Allows: acknowledged.length > 0 ? `${count(acknowledged.length, "change")} to what checks run` : "",
  };
  return (
    <dl aria-label="Terms from then on" className="space-y-0.5 rounded-md bg-canvas px-2 py-1.5 text-xs wrap-anywhere">
      {Object.entries(said)
        .filter(([, value]) => value !== "")
        .map(([term, value]) => (
          <div key={term}>
            <dt className="inline text-muted">{term}</dt>{" "}
            <dd className="inline">
              <Sentence text={value} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
