import type { EvidenceRow } from "@/lib/evidence/evidence";
import { digestOf } from "@/lib/text/digest";
import { shellWord } from "@/lib/text/words";
import type { Dossier } from "@/lib/workspace/dossier";
import { finding, rowOf } from "./row";

export function contractRow({ task, fileDigest, judgments }: Dossier): EvidenceRow {
  const change = task.contract ? "The contract in the file was edited" : "The contract is gone from the file";
  return rowOf(
    {
      fact: "contract",
      expected: "The contract in the file is the one that was recorded",
      source: "ledger",
      reproduce: `grep -h -m1 ${shellWord(task.name)} .holdpoint/ledger.jsonl; grep -A20 '^evidence:' fcop/*/*/${shellWord(task.name)}.md`,
    },
    digestOf(task.contract) === fileDigest
      ? []
      : [finding("contract_changed", `${change}. The recorded one applies until a judge amends it`)],
    judgments.some(({ terms }) => terms) ? "As a judge amended it" : "As it was recorded",
  );
}
