import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import { type AgentEvent, byTime, type ShellEvent } from "@/lib/activity/event";
import { groupedBy } from "@/lib/base/lists";
import { entriesIn } from "@/server/system/files";
import { ACTIVITY_FOLDER, COMMANDS_CACHE } from "@/server/system/paths";
import { ActivityReader } from "./activity-reader";
import { loadOwnCache, saveOwnCache } from "./caches";
import type { Project } from "./project";
import { settledStamp } from "./stamps";

/** What a search shows of a run and its exit, and what joins its end to its start. */
const RUN_FIELDS = ["kind", "id", "at", "agent", "exit", "code", "job", "call", "endsCall", "background"];

/** A day's commands, each with its runs as JSON, which is parsed only if the command is wanted. */
type Runs = Map<string, string>;

/** The wanted commands that agents ever ran, oldest first. */
export function shellHistory(project: Project, isWanted: (command: string) => boolean): ShellEvent[] {
  const { ledger } = project.workspace;
  // An event with no command tells how an earlier one ended.
  const mayMatter = (command: string): boolean => !command || isWanted(command);
  const stored = newReader(project)
    .days()
    .flatMap((day) => [...runsOn(day, project)].filter(([command]) => mayMatter(command)))
    .flatMap(([command, json]) => (JSON.parse(json) as ShellEvent[]).map((run) => Object.assign(run, { command })));
  const followed = project.followed.filter(isShell).filter(({ command }) => mayMatter(command));
  const events = [...followed, ...stored.sort(byTime)].map((event) => ({
    ...event,
    agent: ledger.resolveAgent(event.agent),
  }));
  return new Activity(events)
    .all()
    .filter(isShell)
    .filter(({ command }) => command);
}

function runsOn(day: string, project: Project): Runs {
  const { root } = project;
  const folder = path.join(root, ACTIVITY_FOLDER, day);
  const stamps = entriesIn(folder).map(({ name }) => settledStamp(path.join(folder, name)));
  const [stamp, known] = loadOwnCache<[string, Runs]>(root, `${COMMANDS_CACHE}/${day}`) ?? [];
  if (known && stamp === stamps.join()) return known;

  const reader = newReader(project);
  reader.passesOver = (line) => !line.includes('"shell"');
  reader.refresh([day]);
  const byCommand = groupedBy(reader.activity.all().filter(isShell), ({ command }) => command);
  const runs = new Map([...byCommand].map(([command, events]) => [command, JSON.stringify(events, RUN_FIELDS)]));
  if (!stamps.includes(null) && !project.looksOnly)
    saveOwnCache(root, `${COMMANDS_CACHE}/${day}`, [stamps.join(), runs]);
  return runs;
}

function newReader({ root }: Project): ActivityReader {
  return new ActivityReader(root, (id) => id);
}

function isShell(event: AgentEvent): event is ShellEvent {
  return event.kind === "shell";
}
