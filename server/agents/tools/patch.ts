import type { ReportedEvent } from "@/server/agents/adapter";

export function countLines(diff: string): { added: number; removed: number } {
  return { added: diff.match(/^\+/gm)?.length ?? 0, removed: diff.match(/^-/gm)?.length ?? 0 };
}

/** The files that an `apply_patch` text changes. A moved file is changed under both its names. */
export function editsIn(patch: string): ReportedEvent[] {
  return patch.split(/^(?=\*\*\* )/m).flatMap((part): ReportedEvent[] => {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(part)?.[1]?.trim();
    return path ? [{ kind: "edit", path, ...countLines(part) }] : [];
  });
}
