import { eventKey, type StreamEvent } from "@/lib/activity/event";
import { passes } from "@/lib/activity/filter";
import { ownEventOf, streamEventOf } from "@/lib/activity/stream";
import { COMMANDS } from "@/lib/commands/table";
import { findEnvelope } from "@/lib/fcop/find";
import type { Session } from "@/server/commands/context";
import { runCommand } from "@/server/commands/run";
import { STATE_FOLDER } from "@/server/store/paths";
import { printResult } from "./output";

/** Prints the stream so far, and then each event as it is recorded or updated, until interrupted. */
export async function followActivity(input: Record<string, unknown>, session: Session, json: boolean): Promise<void> {
  const { project } = session;
  const { watchUnder } = await import("@/server/watch/watch-under");
  const past = await runCommand("activity", input, session);
  const wanted = typeof input.task === "string" ? findEnvelope(project.workspace.envelopes, "TASK", input.task) : null;
  const filter = { ...COMMANDS.activity.input.parse(input), tasks: wanted ? [wanted.name] : undefined };
  const printed = new Map(past.map((event) => [eventKey(event), JSON.stringify(event)]));
  const isNews = (event: StreamEvent): boolean =>
    passes(event, filter) && printed.get(eventKey(event)) !== JSON.stringify(event);

  if (past.length > 0) printResult("activity", past, json);
  project.on("news", ({ entries, events }) => {
    const { ledger } = project.workspace;
    const news = [...entries.map(ownEventOf), ...events.map((event) => streamEventOf(event, ledger))].filter(isNews);
    if (news.length > 0) printResult("activity", news, json);
  });
  await watchUnder(project.root, [STATE_FOLDER], () => void project.read([]));
  await project.read([]);
}
