import { Refusal } from "@/lib/commands/refusal";
import { digestSince } from "@/lib/insights/digest";
import { trendsOf } from "@/lib/insights/trends";
import { timeTyped } from "@/lib/text/time";
import { ActivityReader } from "@/server/store/activity-reader";
import type { Handlers } from "./context";

export const insightHandlers: Handlers<"digest" | "trends"> = {
  digest: ({ since }, { workspace, now }) => digestSince(workspace, pastTime(since, now), now.toISOString()),

  trends({ since }, { project, workspace, now }) {
    const from = since.toLowerCase() === "all" ? null : pastTime(since, now);
    // The workspace holds only the latest days' activity.
    const reader = new ActivityReader(project.root, (id) => workspace.ledger.agentOf(id));
    reader.add(project.followed);
    reader.refresh(reader.days().filter((day) => day >= (from ?? "").slice(0, 10)));
    return trendsOf({ ...workspace, activity: reader.activity }, from);
  },
};

function pastTime(typed: string, now: Date): string {
  const at = timeTyped(typed, now);
  if (at > now.toISOString()) throw new Refusal("usage", `"${typed}" is in the future. Give a time that has passed.`);
  return at;
}
