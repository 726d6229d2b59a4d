import type { Activity } from "@/lib/activity/activity";
import { Refusal } from "@/lib/base/refusal";
import { timeTyped } from "@/lib/base/time";
import { ActivityReader } from "@/server/store/activity-reader";
import type { Context } from "./context";

/** Whole days, from the day of `from`, or all of them. The workspace itself holds only the latest. */
export function activitySince(from: string | null, { project, workspace }: Context): Activity {
  const reader = new ActivityReader(project.root, (id) => workspace.ledger.resolveAgent(id));
  reader.add(project.followed);
  reader.refresh(reader.days().filter((day) => day >= (from ?? "").slice(0, 10)));
  return reader.activity;
}

export function pastTime(typed: string, now: Date): string {
  const at = timeTyped(typed, now);
  if (at > now.toISOString()) throw new Refusal("usage", `"${typed}" is in the future. Give a time that has passed.`);
  return at;
}
