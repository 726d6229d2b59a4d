import type { StreamEvent } from "@/lib/activity/event";
import { isProblem } from "@/lib/activity/filter";

/** A sub-agent's events, which hang from the first of them. */
interface SubagentGroup {
  key: string;
  head: StreamEvent;
  /** What folding hides: all but its first event and its end, which is a claim. */
  steps: number;
  problems: number;
}

export interface StreamRow {
  event: StreamEvent;
  branch: SubagentGroup | null;
}

/** Rows keep the order of time, so that what is new is always at the end. */
export function nestSubagentEvents(events: readonly StreamEvent[], folded: ReadonlySet<string>): StreamRow[] {
  const branches = new Map<string, SubagentGroup>();
  return events.flatMap((event): StreamRow[] => {
    if (!event.subagent) return [{ event, branch: null }];
    const key = `${event.agent} ${event.subagent}`;
    const branch = branches.get(key) ?? { key, head: event, steps: 0, problems: 0 };
    branches.set(key, branch);
    if (event === branch.head || event.kind === "subagent_end") return [{ event, branch }];
    branch.steps++;
    if (isProblem(event)) branch.problems++;
    return folded.has(key) ? [] : [{ event, branch }];
  });
}
