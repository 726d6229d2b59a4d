import { listed } from "@/lib/base/words";
import type { Change } from "@/lib/evidence/change/change";
import { describeRun } from "@/lib/evidence/checks/result";
import type { Checks } from "@/lib/evidence/checks/run";
import { type EvidenceRow, finding, buildRow, type RowRule } from "./row";

export const verificationRows: RowRule = (change, { checks }) =>
  change.terms?.verify_by && change.verification.isDue ? [verificationRow(change, checks)] : [];

export function verificationRow({ verification, reproduce }: Change, { checks }: Checks): EvidenceRow {
  const seat = verification.seats.at(-1) ?? "a verifier";
  const runs = checks.flatMap(({ verifier }) => (verifier?.current ? [verifier] : []));
  const unrun = checks.filter(({ verifier }) => !verifier?.current).map(({ name }) => name);
  const gaps = [
    ...(checks.length === 0 ? ["The contract names no check to verify"] : []),
    ...(unrun.length > 0 ? [`${seat} has not run ${listed(unrun)} in a fresh checkout of the delivered commit`] : []),
    ...runs
      .filter(({ result }) => result !== "passed")
      .map((run) => `For ${run.seat}, ${run.name} ${describeRun(run)}`),
  ];
  const seats = [...new Set(runs.map((run) => run.seat ?? run.agent))];
  return buildRow(
    {
      fact: "verification",
      expected: `Every check passes in a fresh checkout, run by ${seat} or ADMIN and not by an author`,
      source: runs.length > 0 ? "fresh" : "none",
      reproduce: reproduce.verification,
      data: { verifier: [seat], unrun, ran: runs.map((run) => `${run.name} ${run.result} ${run.seat}`) },
    },
    gaps.map((text) => finding("not_verified", text)),
    `${seats.join(" and ")} ran ${listed(runs.map(({ name }) => name))} in a fresh checkout, and all passed`,
  );
}
