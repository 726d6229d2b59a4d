import type { Filed } from "@/lib/commands/handoffs";
import { Refusal } from "@/lib/commands/refusal";
import { HANDOFF_FOLDER, handoffId, type Thread } from "@/lib/handoffs/handoff";
import { type Draft, freeName, handoffText } from "@/lib/handoffs/template";
import { findHandoff, withoutBodies } from "@/lib/handoffs/threads";
import { placesOf } from "@/lib/scan/finding";
import type { Settings } from "@/lib/settings/settings";
import { digestOf } from "@/lib/text/digest";
import type { Context } from "@/server/commands/context";
import { scanText } from "@/server/scan/scan";
import { HandoffFolder } from "./folder";
import { readThreads } from "./threads";

/** The file lands first. If the rest is cut short, it counts as hand-written, and the next command lists it. */
export async function fileHandoff(draft: Draft, inThread: string | null, context: Context): Promise<Filed> {
  const { project, workspace, now } = context;
  const folder = new HandoffFolder(project.root);
  const taken = new Set(folder.names().map(handoffId));
  const name = freeName(draft, now, (candidate) => taken.has(handoffId(candidate)));
  const text = handoffText(draft, name, now);
  const { topic, message, action, acceptance, reportBack } = draft;
  // Part by part first, so that a place is counted in what the sender typed.
  await checkClean({ topic, message, action, acceptance, "report-back": reportBack }, workspace.settings);
  await checkClean({ "file's name": name, file: text }, workspace.settings);
  folder.checkIsWritable();

  const id = handoffId(name);
  const thread = inThread ?? id;
  folder.add(name, text);
  context.commit([{ type: "handoff_sent", handoff: id, thread, to: draft.to, digest: digestOf(text) }]);
  const threads = await markThread(thread, "LIVE", context);
  return { ...findHandoff(threads, id).handoff, path: `${HANDOFF_FOLDER}/${name}`, thread };
}

/** Sets one thread's status, and brings the whole status file up to date. */
export async function markThread(id: string, status: Thread["status"], { project }: Context): Promise<Thread[]> {
  const found = (await readThreads(project)).map(withoutBodies);
  const threads = found.map((thread) => (thread.id === id ? { ...thread, status } : thread));
  new HandoffFolder(project.root).writeStatus(threads);
  return threads;
}

async function checkClean(parts: Record<string, string | undefined>, settings: Settings): Promise<void> {
  const places: string[] = [];
  for (const [part, text] of Object.entries(parts)) {
    const findings = text ? await scanText(text, settings) : [];
    if (findings.length > 0) places.push(`in the ${part} at ${placesOf(findings)}`);
  }
  if (places.length > 0) {
    throw new Refusal(
      "scan_failed",
      `Nothing was filed. The scan found something ${places.join(", and ")}. Take it out, and send again.`,
    );
  }
}
