import { type AgentEvent, ASKS_TO_USE } from "@/lib/activity/event";
import { openPrompts } from "./doing";

/** The system tells a process's age in whole seconds. */
const CLOCK_SLACK_MS = 1500;

interface AskedCommand {
  command: string;
  /** The request, and any notice that repeats it. */
  prompts: [AgentEvent, ...AgentEvent[]];
}

/** The command that the oldest open prompt is about: the one that it names, or else the only call under way. */
export function findAskedCommand(events: readonly AgentEvent[]): AskedCommand | null {
  const open = openPrompts(events);
  const [first] = open;
  if (!first) return null;
  const before = events.slice(0, events.indexOf(first));
  const calls = before
    .slice(before.findLastIndex(({ kind, subagent }) => kind === "prompt" && !subagent) + 1)
    .filter((event) => event.subagent === first.subagent && isUnderWay(event));
  const named = calls.findLast((call) => call.kind === "shell" && first.text.endsWith(`: ${call.command}`));
  const call = named ?? (calls.length === 1 ? calls[0] : undefined);
  if (call?.kind !== "shell") return null;
  const next = open[1];
  const notices =
    next && events[events.indexOf(first) + 1] === next && !next.text.startsWith(ASKS_TO_USE) ? [next] : [];
  return { command: call.command, prompts: [first, ...notices] };
}

/** A command that has started was approved. Tools wrap and quote it in their own ways, so only its words are compared. */
export function answeredPrompts(
  { command, prompts }: AskedCommand,
  processes: readonly { commandLine: string; startedMs: number }[],
): AgentEvent[] {
  const askedMs = Date.parse(prompts[0].at);
  const started = processes.find(
    ({ commandLine, startedMs }) =>
      startedMs > askedMs - CLOCK_SLACK_MS &&
      !commandLine.includes("holdpoint hook ") &&
      wordsOf(commandLine).includes(wordsOf(command)),
  );
  if (!started) return [];
  const endedAt = new Date(Math.max(started.startedMs, askedMs)).toISOString();
  return prompts.map((prompt) => ({ ...prompt, endedAt }));
}

function isUnderWay(event: AgentEvent): boolean {
  if (event.kind === "shell") return event.exit.kind === "running" && !event.background;
  return event.kind === "tool" && event.pending === true;
}

function wordsOf(line: string): string {
  // `ps` writes a line break as \012.
  return ` ${line.replaceAll("\\012", " ").match(/\w+/g)?.join(" ")} `;
}
