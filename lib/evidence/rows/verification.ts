import { listed } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/describe";
import type { Checks } from "@/lib/evidence/checks/run";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { EvidenceRow } from "./evidence";
import { finding, buildRow } from "./row";

export function verificationRow({ task, verifiers }: TaskFacts, { checks }: Checks): EvidenceRow {
  const seat = verifiers.at(-1) ?? "a verifier";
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
      reproduce: `holdpoint check ${task.id} --fresh`,
    },
    gaps.map((text) => finding("not_verified", text)),
    `${seats.join(" and ")} ran ${listed(runs.map(({ name }) => name))} in a fresh checkout, and all passed`,
  );
}
