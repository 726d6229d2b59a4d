import { code, shellWord } from "@/lib/base/words";
import { type EvidenceRow, doubt, type Finding, finding, buildRow } from "@/lib/evidence/rows/row";
import type { TaskFacts } from "@/lib/tasks/task-facts";

export function stageRow(taskFacts: TaskFacts): EvidenceRow {
  const { task, copies } = taskFacts;
  const findings: Finding[] = copies.map(({ path }) => finding("state_drift", `Also at ${code(path)}`, [path]));
  const lastMove = task.transitions.at(-1)?.to;
  // Moving to history adds no transition.
  if (lastMove && lastMove !== (task.stage === "history" ? "archive" : task.stage)) {
    findings.push(finding("state_drift", `In ${task.stage}, but its last transition leads to ${lastMove}`));
  } else if (taskFacts.contract && !wasLetThrough(taskFacts)) {
    findings.push(finding("state_drift", `In ${task.stage}, but no judgment let it in`));
  }
  if (task.fault) findings.push(doubt(`The file cannot be read in full: ${task.fault}`));
  return buildRow(
    {
      fact: "stage",
      expected: "One file, in the folder that its transitions and judgments lead to",
      source: "disk",
      reproduce: `find ${task.path.split("/", 1)[0]} -name ${shellWord(`${task.name}.md`)}`,
      data: { stage: [task.stage] },
    },
    findings,
    `In ${task.stage}, as expected`,
  );
}

function wasLetThrough({ task, judgments }: TaskFacts): boolean {
  if (task.stage === "inbox" || task.stage === "active") return true;
  const last = judgments.findLast(({ action }) => ["block", "release", "accept", "reopen"].includes(action));
  return last?.action === "accept" || (task.stage === "review" && last?.action === "release" && last.stage !== "inbox");
}
