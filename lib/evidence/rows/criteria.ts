import { hashValue } from "@/lib/base/digest";
import { code, listed } from "@/lib/base/words";
import { type Change, currentProof } from "@/lib/evidence/change/change";
import { buildRow, type EvidenceRow, finding, question, type RowRule } from "./row";

const OUTCOMES = { failed: "failed", skipped: "was skipped", missing: "is no test that the checks ran" };

export const criteriaRows: RowRule = (change) =>
  (change.terms?.criteria ?? []).map((criterion, index) => criterionRow(criterion, index + 1, change));

function criterionRow(criterion: string, number: number, change: Change): EvidenceRow {
  const { claim, work, reproduce } = change;
  const tests = claim.proves[number] ?? [];
  const results = currentProof(change)?.named ?? {};
  const head = {
    fact: `criterion:${number}`,
    expected: criterion,
    source: tests.length > 0 ? "holdpoint" : "none",
    reproduce: reproduce.proof,
    data: { tests },
  };
  const faults = tests.flatMap((test) => {
    const result = Object.hasOwn(results, test) ? results[test] : undefined;
    return result === "passed" ? [] : [`${code(test)} ${result ? OUTCOMES[result] : "has no known result"}`];
  });
  if (tests.length > 0 && faults.length === 0)
    return buildRow(head, [], `${criterion}: ${listed(tests.map(code))} passed`);
  // A judge's word holds for the content that it saw.
  const content = work.kind === "read" ? (work.contents.at(-1) ?? work.git?.delivered?.tree ?? "") : "";
  const key = `criterion ${hashValue([criterion, content]).slice(0, 12)}`;
  const text = `${criterion}: ${faults.join(", ") || "no test is named for it"}`;
  return buildRow(head, [question(finding("criterion_unproven", text, [String(number)]), [key], change)]);
}
