import { hashValue } from "@/lib/base/digest";
import { shellWord } from "@/lib/base/words";
import { type EvidenceRow, finding, buildRow } from "@/lib/evidence/rows/row";
import type { TaskFacts } from "@/lib/tasks/task-facts";

export function contractRow({ task, fileDigest, judgments }: TaskFacts): EvidenceRow {
  const change = task.contract ? "The contract in the file was edited" : "The contract is gone from the file";
  return buildRow(
    {
      fact: "contract",
      expected: "The contract in the file is the one that was recorded",
      source: "ledger",
      reproduce: `grep -h -m1 ${shellWord(task.name)} .holdpoint/ledger.jsonl; grep -A20 '^evidence:' fcop/*/*/${shellWord(task.name)}.md`,
      data: { recorded: [fileDigest ?? ""] },
    },
    hashValue(task.contract) === fileDigest
      ? []
      : [finding("contract_changed", `${change}. The recorded one applies until a judge amends it`)],
    judgments.some(({ terms }) => terms) ? "As a judge amended it" : "As it was recorded",
  );
}
