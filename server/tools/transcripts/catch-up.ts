import type { AgentEvent } from "@/lib/activity/event";
import { recordEvent } from "@/server/store/activity-writer";
import type { Location } from "@/server/store/locate";
import type { Project } from "@/server/store/project";
import { findCodingTool } from "@/server/tools/list";
import type { HookCall } from "@/server/tools/shared/adapter";
import { readTail } from "@/server/tools/shared/tail";
import { isNarration, newsIn } from "./news";
import { jsonLinesIn, liveFormat, Transcript } from "./transcript";

const TAIL_BYTES = 8 * 1024 * 1024;

/** At the end of a turn or a session, stores what the hooks could not tell. */
export function catchUpOn(call: HookCall, named: string, project: Project, location: Location): void {
  const { activity, ledger } = project.workspace;
  const agent = ledger.resolveAgent(named);
  const store = (event: AgentEvent): void => void activity.apply(recordEvent(project.root, event));

  const format = liveFormat(call.tool);
  if (call.transcript && format) {
    const transcript = new Transcript(call.transcript, format, location, () => agent);
    const lines = jsonLinesIn(readTail(call.transcript, TAIL_BYTES).toString());
    // A tail may begin and end in the middle of a line.
    transcript.take(lines.filter(({ value }) => value !== undefined));
    // Earlier events may be stored on days that are not loaded.
    const since = activity.by(agent)[0]?.at ?? "";
    const isMissed = (event: AgentEvent): boolean => isNarration(event) || event.kind === "shell";
    for (const event of newsIn(transcript.activity, activity)) if (event.at >= since && isMissed(event)) store(event);
  }

  const events = activity.by(agent);
  const [answer, end] = events.slice(-2);
  if (findCodingTool(call.tool)?.stopOmitsAnswer && answer?.kind === "message" && end?.kind === "turn_end" && !end.text)
    store({ ...end, text: answer.text });
  // A read or an edit that failed gets no event of its own.
  for (const event of events)
    if (event.kind === "tool" && event.pending && !event.subagent) store({ ...event, pending: false });
  if (call.moment !== "end") return;
  for (const event of events)
    if (event.kind === "shell" && event.exit.kind === "running") store({ ...event, exit: { kind: "unknown" } });
}
