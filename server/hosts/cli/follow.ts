import { type AgentEvent, eventKey, type StreamEvent } from "@/lib/activity/event";
import { passes } from "@/lib/activity/filter";
import { findEnvelope } from "@/lib/fcop/find";
import type { LedgerEntry } from "@/lib/ledger/entry";
import { entryEvent, toStreamEvent } from "@/lib/views/stream/stream";
import { runCommand } from "@/server/commands/run";
import { COMMANDS } from "@/server/commands/table";
import type { Session } from "@/server/context/context";
import { STATE_FOLDER } from "@/server/system/paths";
import { printResult } from "./output";

/** Prints the stream so far, and then each event as it is recorded or updated, until interrupted. */
export async function followActivity(input: Record<string, unknown>, session: Session, json: boolean): Promise<void> {
  const { project } = session;
  const { watchUnder } = await import("@/server/system/watch-under");
  const past = await runCommand("activity", input, session);
  const wanted =
    typeof input.task === "string"
      ? findEnvelope(project.workspace.envelopes, "TASK", input.task, project.workspace.ledger.retired)
      : null;
  const filter = { ...COMMANDS.activity.input.parse(input), tasks: wanted ? [wanted.name] : undefined };
  const toStream = (entries: readonly LedgerEntry[], events: readonly AgentEvent[]): StreamEvent[] =>
    [...entries.map(entryEvent), ...events.map((event) => toStreamEvent(event, project.workspace.ledger))].filter(
      (event) => passes(event, filter),
    );

  // When an agent gets an alias, the project reads all its events again, and tells them as news.
  const known = new Map<string, string>();
  const learn = (events: readonly StreamEvent[]): StreamEvent[] =>
    events.filter((event) => {
      const [key, json] = [eventKey(event), JSON.stringify(event)];
      const isNew = known.get(key) !== json;
      known.set(key, json);
      return isNew;
    });
  learn([...toStream(project.workspace.ledger.entries, project.workspace.activity.all()), ...past]);

  if (past.length > 0) printResult("activity", past, json);
  project.on("news", ({ entries, events }) => {
    const news = learn(toStream(entries, events));
    if (news.length > 0) printResult("activity", news, json);
  });
  await watchUnder(project.root, [STATE_FOLDER], () => void project.read([]));
  await project.read([]);
}
