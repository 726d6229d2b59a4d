import { Refusal } from "@/lib/commands/refusal";
import type { ParsedInputOf } from "@/lib/commands/table";
import type { Envelope } from "@/lib/fcop/envelope";
import { entriesOf } from "@/lib/ledger/entry";
import type { Recording } from "@/lib/replay/recording";
import { Chronology } from "@/lib/replay/rewind";
import { timeTyped } from "@/lib/text/time";
import { subjectOf } from "@/lib/workspace/dossier";
import { savedOutput } from "@/server/checks/saved-output";
import { ActivityReader } from "@/server/store/activity-reader";
import { parseSettings } from "@/server/store/settings-file";
import type { Context, Handlers } from "./context";

const MOST_EVENTS = 20_000;
const MOST_OUTPUTS = 200;

export const replayHandlers: Handlers<"recording"> = { recording: recordingOf };

export function recordingOf({ task, since, until }: ParsedInputOf<"recording">, context: Context): Recording {
  const { project, workspace, now } = context;
  const { ledger, envelopes: all } = workspace;
  const start = since ? timeTyped(since, now) : "";
  const to = until ? timeTyped(until, now) : now.toISOString();
  if (start > to) throw new Refusal("usage", "That span ends before it starts.");

  const tasks = task ? withVerifications(task, context) : null;
  const isInScope = (name: string | null | undefined): boolean => !tasks || tasks.has(name ?? "");
  const taskOf = (envelope: Envelope): string | undefined =>
    (envelope.type === "TASK" ? envelope : all.linkOf(envelope)?.task)?.name;
  const chronology = new Chronology({ entries: ledger.entries, envelopes: all.values() });
  const envelopes = all
    .values()
    .filter((envelope) => isInScope(taskOf(envelope)) && chronology.createdAt(envelope) <= to);
  const entries = ledger.entries.filter((entry) => entry.at <= to && (!("task" in entry) || isInScope(entry.task)));

  // Whatever a task's agent did before the span still decides that task's claim and evidence within it.
  const reader = new ActivityReader(project.root, (id) => ledger.agentOf(id));
  const underWay = ledger.stints.all.filter(
    (stint) => isInScope(stint.task) && (stint.to === null || stint.to.at >= start),
  );
  const firstDay = [...(tasks ? [] : [start]), ...underWay.map(({ from }) => from.at)].sort()[0]?.slice(0, 10);
  reader.add(project.followed);
  let read = 0;
  for (const day of reader
    .days()
    .filter((name) => firstDay !== undefined && name >= firstDay && name <= to)
    .reverse()) {
    if (read <= MOST_EVENTS) read += reader.refresh([day]).events.length;
  }
  const events = reader.activity.all().filter(({ agent, at }) => {
    const worked = ledger.stints.taskAt(agent, at);
    return at <= to && isInScope(worked) && (at >= start || underWay.some((stint) => stint.task === worked));
  });

  const times = [
    ...envelopes.map((envelope) => chronology.createdAt(envelope)),
    ...(tasks ? [] : [...entries, ...events].map(({ at }) => at)),
  ];
  const first = times.reduce((earliest, at) => (at < earliest ? at : earliest), to);
  const runs = entriesOf("check", entries).slice(-MOST_OUTPUTS);
  const outputOf = (run: string): string | null => savedOutput(project.root, run);
  return {
    version: 1,
    info: project.info,
    team: workspace.team,
    from: start > first ? start : first,
    to,
    envelopes,
    entries,
    events: events.slice(-MOST_EVENTS),
    truncated: events.length > MOST_EVENTS || read > MOST_EVENTS,
    settings: entriesOf("settings", entries).map(({ at, text }) => ({ at, settings: parseSettings(text) })),
    outputs: Object.fromEntries(runs.flatMap(({ run }) => [outputOf(run) ?? []].flat().map((output) => [run, output]))),
    diffs: {},
  };
}

function withVerifications(wanted: string, context: Context): Set<string> {
  const { task, entries } = subjectOf(context.dossier(wanted));
  return new Set([task.name, ...entriesOf("judgment", entries).flatMap(({ verification }) => verification ?? [])]);
}
