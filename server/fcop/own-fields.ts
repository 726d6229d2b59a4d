// The header keys that Holdpoint adds to FCoP's own. They are the same in every version.
import type { ReportDraft, TaskDraft } from "./format";

export function termFields({ verifies, after, contract }: TaskDraft): object {
  return {
    verifies: verifies?.id,
    depends_on: after.length > 0 ? after.map(({ id }) => id) : undefined,
    evidence: contract ? withoutEmptyLists(contract) : undefined,
  };
}

export function deliveryFields({ commits, tests }: ReportDraft): object {
  return { commit: commits.length > 1 ? commits : commits[0], tests: tests ?? undefined };
}

function withoutEmptyLists(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !Array.isArray(value) || value.length > 0));
}
