import { hashValue } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import type { Settings } from "@/lib/settings/settings";
import { type Handoff, HANDOFF_FOLDER, handoffId, type Thread } from "@/lib/sharing/handoffs/handoff";
import { freeName, type HandoffDraft, handoffText } from "@/lib/sharing/handoffs/template";
import { findHandoff, withoutBodies } from "@/lib/sharing/handoffs/threads";
import { describeMatches } from "@/lib/sharing/scan/finding";
import type { Context } from "@/server/context/context";
import { scanText } from "@/server/sharing/scan/scan";
import { masked } from "@/server/store/secrets";
import { HandoffFolder } from "./folder";
import { readThreads } from "./threads";

export interface Filed extends Handoff {
  path: string;
  thread: string;
}

/** The file lands first. If the rest is cut short, it counts as hand-written, and the next command lists it. */
export async function fileHandoff(typed: HandoffDraft, inThread: string | null, context: Context): Promise<Filed> {
  const { project, workspace, now } = context;
  const { topic, message, action, acceptance, reportBack } = typed;
  // Part by part first, so that a place is counted in what the sender typed.
  await checkClean({ topic, message, action, acceptance, "report-back": reportBack }, workspace.settings);
  const draft = await masked(typed, project.root, context.session.worktree);
  const folder = new HandoffFolder(project.root);
  const taken = new Set(folder.names().map(handoffId));
  const name = freeName(draft, now, (candidate) => taken.has(handoffId(candidate)));
  const text = handoffText(draft, name, now);
  await checkClean({ "file's name": name, file: text }, workspace.settings);
  folder.checkIsWritable();

  const id = handoffId(name);
  const thread = inThread ?? id;
  folder.add(name, text);
  context.commit([{ type: "handoff_sent", handoff: id, thread, to: draft.to, digest: hashValue(text) }]);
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
    if (findings.length > 0) places.push(`in the ${part} at ${describeMatches(findings)}`);
  }
  if (places.length > 0) {
    throw new Refusal(
      "scan_failed",
      `Nothing was filed. The scan found something ${places.join(", and ")}. Take it out, and send again.`,
    );
  }
}
