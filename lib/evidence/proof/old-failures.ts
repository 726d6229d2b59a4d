import { groupedBy } from "@/lib/base/lists";
import { failureFinder, listFailures, type TestResult, type TestRun } from "./test-run";

const COMPLAINT = /error|fail|warn|not ok|[✖✗×]|:\d+/i;

/** The delivery's failures that the base does not have. */
export function findNewFailures(delivery: TestRun, baseline: TestRun): TestResult[] {
  const failedBefore = failureFinder(baseline);
  return listFailures(delivery).filter((failure) => {
    const old = failedBefore(failure);
    if (failure.name || failure.file) return old?.name !== failure.name || old.file !== failure.file;
    return !old || complainsMore(delivery.output, baseline.output);
  });
}

/** With no test to name, the output must do. Numbers are left out, since lines move and times vary. */
function complainsMore(now: string, before: string): boolean {
  const lines = (output: string): string[] => output.split("\n").filter((line) => line.trim());
  const shape = (line: string): string => line.replace(/[\d.]+|\s+/g, "");
  const complaints = lines(now).filter((line) => COMPLAINT.test(line));
  const spare = groupedBy(lines(before), shape);
  return (complaints.length > 0 ? complaints : lines(now)).some((line) => !spare.get(shape(line))?.pop());
}
