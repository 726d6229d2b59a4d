import type { Envelope } from "@/lib/fcop/envelope";
import type { Problem, Workspace } from "@/lib/tasks/workspace";
import { problemsOfFile } from "./problems";

/**
 * Whether some files, each as it was and as it is, were sound tasks and reports that were only edited or moved.
 * That is the common change, and it leaves the problems and the open items as they are.
 */
export function isRoutine(changed: readonly Envelope[], known: readonly Problem[], { envelopes }: Workspace): boolean {
  const troubled = new Set(known.map(({ path }) => path));
  const identityKey = ({ name, sender, actingSeat }: Envelope): string => JSON.stringify([name, sender, actingSeat]);
  const isCurrent = (envelope: Envelope): boolean => envelopes.at(envelope.path) === envelope;
  const current = changed.filter(isCurrent);
  const former = new Set(changed.filter((envelope) => !isCurrent(envelope)).map(identityKey));
  return (
    changed.every(({ type, path, fault }) => (type === "TASK" || type === "REPORT") && !fault && !troubled.has(path)) &&
    former.size === current.length &&
    current.every((envelope) => former.has(identityKey(envelope)) && problemsOfFile(envelope, envelopes).length === 0)
  );
}
