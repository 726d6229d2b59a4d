import { listed } from "@/lib/base/words";
import type { Envelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { isAltered } from "@/lib/fcop4/citations";
import { brokenLinks } from "@/lib/judgments/chain";
import { witnessedJudgment } from "@/lib/judgments/list";
import { type EntryOf, filterEntries } from "@/lib/ledger/entry";
import { senderChecker } from "@/lib/seats/senders";
import type { Problem, Workspace } from "@/lib/tasks/workspace";

/** A judgment that is not as it was comes before a fault in any other file. */
const FIRST: readonly Problem["code"][] = ["judgment_edited", "judgment_deleted", "chain_broken", "sender_mismatch"];

/** The workspace's own faults, and then these in their order. */
export function withFaults({ faults }: Workspace, problems: readonly Problem[]): Problem[] {
  // The REVIEW of a judgment that is still being written is not deleted.
  const isWriting = faults.some(({ code }) => code === "unfinished_write");
  const rank = ({ code }: Problem): number => (FIRST.includes(code) ? FIRST.indexOf(code) : FIRST.length);
  const shown = problems.filter(({ code }) => !isWriting || !code.startsWith("judgment_"));
  return [...faults, ...shown.sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path))];
}

/** Finds all that is wrong with one file after another. */
export function fileChecker(workspace: Workspace): (envelope: Envelope) => Problem[] {
  const checkSender = senderChecker(workspace);
  return (envelope) => [...checkSender(envelope), ...problemsOfFile(envelope, workspace.envelopes)];
}

export function problemsOfJudgments(task: string, workspace: Workspace): Problem[] {
  const entries = filterEntries("judgment", workspace.ledger.about(task));
  return [...tamperedJudgments(entries, workspace), ...brokenChains(entries, workspace)];
}

export function problemsOfFile(envelope: Envelope, envelopes: Envelopes): Problem[] {
  const { path, fault, type, id, name } = envelope;
  const sameId = envelopes.withId(type, id).filter((other) => other !== envelope);
  const copies = sameId.filter((other) => other.name === name);
  const namesakes = sameId.filter((other) => other.name !== name);
  const problems: Problem[] = [];
  if (fault) problems.push({ code: "unreadable", path, cause: fault, remedy: "Correct the file in an editor." });
  if (copies.length > 0 && envelope.type === "TASK" && envelope.v4) {
    const { recovery } = envelope.v4;
    const state = `STATE_AMBIGUOUS, ${recovery ? `its receipt says ${recovery}` : "with no receipt of a move"}`;
    problems.push({
      code: "two_folders",
      path,
      cause: `The same task is also at ${listedPaths(copies)} (${state})`,
      remedy:
        recovery === "RECOVERABLE_DUPLICATE"
          ? "A move was interrupted, and nothing is lost. `holdpoint doctor --repair` finishes it."
          : `Compare the copies and remove the wrong one${recovery ? ", and the move's receipt in fcop/operations/" : ""}.`,
    });
  } else if (copies.length > 0) {
    problems.push({
      code: "two_folders",
      path,
      cause: `The same file name is also at ${listedPaths(copies)}`,
      remedy: "Compare the copies, then remove or rename the wrong one.",
    });
  }
  if (namesakes.length > 0) {
    problems.push({
      code: "repeated_id",
      path,
      cause: `The id ${id} is also used by ${listedPaths(namesakes)}`,
      remedy: "Refer to it by its file name, or give one of them a free number.",
    });
  }
  if (envelope.type === "TASK" && envelope.misplaced) {
    problems.push({
      code: "misplaced",
      path,
      cause: "This task lies outside the task folders, so it has no stage and is shown in the inbox",
      remedy: "Move it to the folder of its stage.",
    });
  }
  if (envelope.type !== "ISSUE" && envelope.v4) problems.push(...departuresFromEvents(envelope, envelopes));
  return problems;
}

/** In FCoP 4 a task's events say where it lies, and what each file that they cite held. */
function departuresFromEvents(envelope: Envelope, envelopes: Envelopes): Problem[] {
  const { path } = envelope;
  if (envelope.type === "TASK") {
    const last = envelope.transitions.at(-1)?.to;
    if (!last || last === envelope.stage || envelope.misplaced) return [];
    const cause = `It lies in ${envelope.stage}, but its last recorded move was to ${last}`;
    return [{ code: "misplaced", path, cause, remedy: `Move the file back to ${last}.` }];
  }
  const task = envelopes.findLink(envelope)?.task;
  // Our own judgments are compared with the ledger.
  if (!task || envelope.type === "ISSUE" || (envelope.type === "REVIEW" && envelope.record)) return [];
  if (!isAltered(envelope, task)) return [];
  const cause = `It was changed after a move of ${task.id} cited it`;
  return [{ code: "evidence_edited", path, cause, remedy: "Restore the file, byte for byte." }];
}

function listedPaths(envelopes: Envelope[]): string {
  return listed(envelopes.map(({ path }) => path).sort());
}

function tamperedJudgments(entries: readonly EntryOf<"judgment">[], workspace: Workspace): Problem[] {
  return entries.flatMap((entry): Problem[] => {
    const { integrity, path, id } = witnessedJudgment(entry, workspace);
    if (integrity !== "edited" && integrity !== "deleted") return [];
    return [
      {
        code: `judgment_${integrity}`,
        path: path ?? `fcop/reviews/${id}.md`,
        cause: `This judgment was ${integrity} after it was made`,
        remedy: "Restore the file. The judgment stands as the ledger recorded it.",
      },
    ];
  });
}

function brokenChains(entries: readonly EntryOf<"judgment">[], workspace: Workspace): Problem[] {
  return brokenLinks(entries).map((entry) => ({
    code: "chain_broken",
    path: witnessedJudgment(entry, workspace).path ?? entry.review,
    cause: "The judgment that came before this one is missing from the ledger, or is not as it was",
    remedy: "Restore .holdpoint/ledger.jsonl from a backup.",
  }));
}
