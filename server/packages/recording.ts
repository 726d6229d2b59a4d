import { Refusal } from "@/lib/base/refusal";
import { timeTyped } from "@/lib/base/time";
import type { Envelope } from "@/lib/fcop/envelope";
import { ownEntries } from "@/lib/history/packages/own-entries";
import type { Recording } from "@/lib/history/replay/recording";
import { type Records, recordsSince } from "@/lib/history/replay/records";
import { Chronology } from "@/lib/history/replay/rewind";
import { filterEntries } from "@/lib/ledger/entry";
import { LONGEST_COMMAND_MS } from "@/lib/tasks/event-evictor";
import { findTaskFacts, subjectTask } from "@/lib/tasks/task-facts";
import type { Context } from "@/server/context/context";
import { savedOutput } from "@/server/evidence/saved-output";
import { ActivityReader } from "@/server/store/activity-reader";
import { parseSettings } from "@/server/store/settings-file";
import { readPastWork } from "./past-work";

const MAX_EVENTS = 20_000;
const MAX_OUTPUTS = 200;

/** One task with its verification, a span of time, or everything. */
export interface Scope {
  task?: string;
  since?: string;
  until?: string;
}

export async function buildRecording(
  scope: Scope,
  context: Context,
  narrow = (all: Recording): Recording => all,
): Promise<Recording> {
  const { workspace, now } = context;
  const span = {
    start: scope.since ? timeTyped(scope.since, now) : "",
    to: scope.until ? timeTyped(scope.until, now) : now.toISOString(),
  };
  if (span.start > span.to) throw new Refusal("usage", "That span ends before it starts.");
  const tasks = scope.task ? withVerifications(scope.task, context) : null;
  // The tasks that were worked meanwhile decide whose a commit is, so the records reach back to each one's creation.
  const worked = tasks ?? workspace.ledger.periods.since(span.start).map(({ task }) => task);
  const created = [...worked].flatMap((name) => findTaskFacts(name, workspace)?.created.at ?? []);
  const records = recordsSince(workspace, [...(tasks ? [] : [span.start]), ...created].sort()[0] ?? "");
  const recording = narrow(readRecords(records, { tasks, ...span }, context));
  return { ...recording, work: await readPastWork(recording, { ...recording, ...records }, !scope.until, context) };
}

function readRecords(
  records: Records,
  { tasks, start, to }: { tasks: Set<string> | null; start: string; to: string },
  { project, workspace }: Context,
): Recording {
  const { ledger, envelopes: all } = workspace;
  const isInScope = (name: string | null | undefined): boolean => !tasks || tasks.has(name ?? "");
  const findTask = (envelope: Envelope): string | undefined =>
    (envelope.type === "TASK" ? envelope : all.findLink(envelope)?.task)?.name;
  const chronology = new Chronology(records);
  const envelopes = records.envelopes.filter(
    (envelope) => isInScope(findTask(envelope)) && chronology.createdAt(envelope) <= to,
  );
  const entries = (tasks ? ownEntries(records.entries, tasks) : records.entries).filter(({ at }) => at <= to);

  // Whatever a task's agent did before the span still decides that task's claim and evidence within it.
  const reader = new ActivityReader(project.root, (id) => ledger.resolveAgent(id));
  const underWay = ledger.periods.since(start).filter((period) => isInScope(period.task));
  const firstDay = [...(tasks ? [] : [start]), ...underWay.map(({ from }) => from.at)].sort()[0]?.slice(0, 10);
  // A finished task needs no later day.
  const last = tasks
    ? (underWay
        .map((period) => period.to?.at ?? to)
        .sort()
        .at(-1) ?? to)
    : to;
  const lastDay = new Date(Date.parse(last) + LONGEST_COMMAND_MS).toISOString();
  reader.add(project.followed);
  let read = 0;
  for (const day of reader
    .days()
    .filter((name) => firstDay !== undefined && name >= firstDay && name <= to && name <= lastDay)
    .reverse()) {
    if (read <= MAX_EVENTS) read += reader.refresh([day]).events.length;
  }
  const events = reader.activity.all().filter(({ agent, at }) => {
    const worked = ledger.periods.taskAt(agent, at);
    return at <= to && isInScope(worked) && (at >= start || underWay.some((period) => period.task === worked));
  });

  const times = [
    ...envelopes.map((envelope) => chronology.createdAt(envelope)),
    ...(tasks ? [] : [...entries, ...events].map(({ at }) => at)),
  ];
  const first = times.reduce((earliest, at) => (at < earliest ? at : earliest), to);
  const runs = filterEntries("check", entries).slice(-MAX_OUTPUTS);
  const readOutput = (run: string): string | null => savedOutput(project.root, run);
  return {
    version: 1,
    info: project.info,
    team: workspace.team,
    from: start > first ? start : first,
    to,
    envelopes,
    entries,
    events: events.slice(-MAX_EVENTS),
    truncated: events.length > MAX_EVENTS || read > MAX_EVENTS,
    lacksEarlierTasks: tasks ? undefined : records.lacksEarlierTasks,
    settings: filterEntries("settings", entries).map(({ at, text }) => ({ at, settings: parseSettings(text) })),
    outputs: Object.fromEntries(
      runs.flatMap(({ run }) => [readOutput(run) ?? []].flat().map((output) => [run, output])),
    ),
    work: {},
    diffs: {},
  };
}

function withVerifications(wanted: string, context: Context): Set<string> {
  const { task, entries } = subjectTask(context.taskFacts(wanted));
  return new Set([task.name, ...filterEntries("judgment", entries).flatMap(({ verification }) => verification ?? [])]);
}
