// A session's task: one that is made from an agent's prompt, and delivered at the end of each turn.
import { type AgentEvent, pathsWritten } from "@/lib/activity/event";
import { clipped, oneLine } from "@/lib/base/words";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { type EntryOf, filterEntries } from "@/lib/ledger/entry";
import { doneReport, reportedAt, type TaskFacts } from "./task-facts";

const TITLE_LENGTH = 100;
const MERE_CONSENT =
  /^[^\p{L}\p{N}]*((yes|yep|y|ok(ay)?|sure|go( on| ahead)?|do (it|that)|continue|proceed|please|thanks|好的?|可以|继续)[\s,.!，。！]*)+$/iu;

/** After a block of a prompt's task. Nothing wakes an agent that has stopped. */
export const HEARD_AT_NEXT_PROMPT = "Tell the agent to go on, and it will hear why.";

export function lastDelivery({ entries }: Pick<TaskFacts, "entries">): EntryOf<"delivery"> | undefined {
  return filterEntries("delivery", entries).at(-1);
}

/** Its agent has changed something since it last said that it was done, or has never said so. */
export function isMidTurn(taskFacts: TaskFacts): boolean {
  if (taskFacts.origin !== "session" || taskFacts.task.stage !== "active") return false;
  const report = doneReport(taskFacts);
  const at = report ? reportedAt(report, taskFacts) : "";
  return (
    (lastDelivery(taskFacts)?.at ?? "~") > at || taskFacts.events.some((event) => event.at > at && editsProject(event))
  );
}

export function editsProject(event: AgentEvent): boolean {
  return pathsWritten(event).some((path) => !isBookkeeping(path) && !path.startsWith("../"));
}

/** Some tools hand the agent a stop hook's words as if the person had typed them. */
export function personsPrompts(events: readonly AgentEvent[]): { at: string; text: string }[] {
  return events.flatMap((event) =>
    event.kind === "prompt" && !event.subagent && !/^(<\w+[^>]*>\s*)?Holdpoint:/.test(event.text) ? [event] : [],
  );
}

/** The prompt that asked for the work. A mere "go ahead" stands for the one before it. */
export function describeRequest(events: readonly AgentEvent[]): { title: string; body: string; at?: string } {
  const prompts = personsPrompts(events).filter(({ text }) => text.trim());
  const asked = prompts.slice(
    Math.max(
      0,
      prompts.findLastIndex(({ text }) => !MERE_CONSENT.test(text)),
    ),
  );
  const [line = "Work with no prompt on record"] = asked[0]?.text.trim().split(/[\r\n]/, 1) ?? [];
  return {
    title: clipped(oneLine(line), TITLE_LENGTH),
    body: asked.map(({ text }) => text).join("\n\n"),
    at: asked[0]?.at,
  };
}

/** A question mark that ends one of the last lines, which leaves room for a list of options after it. */
export function endsInQuestion(said: string): boolean {
  const prose = said.split("\n").filter((line) => line.trim() && !/^\s*([-*]|\w[.)])\s/.test(line));
  return /[?？][\s*_"”')]*$/.test(prose.at(-1) ?? "");
}

export function lastWords(events: readonly AgentEvent[]): string {
  const end = events.findLast(({ kind }) => kind === "turn_end");
  return (end?.kind === "turn_end" && end.text) || "";
}
