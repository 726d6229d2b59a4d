import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import { type AgentEvent, byTime } from "@/lib/activity/event";
import { groupedBy } from "@/lib/base/lists";
import { EVENT_BYTES_KEPT, thinEvents } from "@/lib/history/retention/thinning";
import type { Ledger } from "@/lib/ledger/ledger";
import { readText } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { eventIn, isFromNewerRelease } from "./activity-reader";
import { ACTIVITY_VERSION } from "./activity-writer";

/** An old log with each task's events thinned. Null where it is small enough, or holds a later release's lines. */
export function thinnedLog(root: string, log: { path: string; bytes: number }, ledger: Ledger): string | null {
  if (log.bytes <= EVENT_BYTES_KEPT) return null;
  const lines = readText(path.join(root, log.path)).split("\n").map(parseJson);
  if (lines.some(isFromNewerRelease)) return null;
  const events = new Activity(lines.flatMap(eventIn)).all();
  const byTask = groupedBy(events, ({ agent, at }) => ledger.periods.taskAt(ledger.resolveAgent(agent), at));
  const kept = [...byTask.values()].flatMap((own) => thinEvents(own, (event) => Buffer.byteLength(lineOf(event))));
  const text = kept.sort(byTime).map(lineOf).join("");
  return Buffer.byteLength(text) < log.bytes ? text : null;
}

function lineOf(event: AgentEvent): string {
  return `${JSON.stringify({ v: ACTIVITY_VERSION, ...event })}\n`;
}
