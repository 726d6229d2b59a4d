import fs from "node:fs";
import path from "node:path";
import { byTime } from "@/lib/activity/event";
import { ADMIN } from "@/lib/base/actor";
import { toRefusal } from "@/lib/base/refusal";
import type { Arrivals } from "@/lib/sharing/arrivals";
import { readThreads } from "@/server/sharing/handoffs/threads";
import { draftPaths } from "@/server/sharing/quarantine/tray";
import type { Project } from "@/server/store/project";
import { ifPresent } from "@/server/system/files";

/** It opens no draft, and gives a handoff's topic only if that has passed the scan. */
export async function readArrivals(project: Project): Promise<Arrivals> {
  const faults: Arrivals["faults"] = [];
  const noting = (kind: "handoff" | "draft") => (error: unknown) => {
    faults.push({ kind, message: toRefusal(error).message });
    return [];
  };
  const handoffs = await readHandoffs(project).catch(noting("handoff"));
  const drafts = await readDrafts(project).catch(noting("draft"));
  return { handoffs: handoffs.sort(byTime), drafts: drafts.sort(byTime), faults };
}

async function readHandoffs(project: Project): Promise<Arrivals["handoffs"]> {
  return (await readThreads(project)).flatMap(({ id: thread, topic, status, handoffs }) =>
    handoffs
      .filter(({ from, to }) => to === ADMIN && from !== ADMIN)
      .map(({ id, from, at, unreadBy }) => ({
        id,
        thread,
        from,
        topic,
        at,
        waits: status === "LIVE" && unreadBy.includes(ADMIN),
      })),
  );
}

async function readDrafts({ root }: Project): Promise<Arrivals["drafts"]> {
  return draftPaths(root).flatMap((file) => {
    // A file that was moved in keeps its time of writing, but not its time of change.
    const at = ifPresent(() => fs.lstatSync(path.join(root, file)).ctime.toISOString());
    return at ? { path: file, at } : [];
  });
}
