import fs from "node:fs";
import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent, ShellEvent } from "@/lib/activity/event";
import { entriesIn } from "@/server/system/files";
import { ACTIVITY_FOLDER } from "@/server/system/paths";
import { ActivityReader } from "./activity-reader";
import type { Project } from "./project";

const REMEMBERED_MS = 30_000;

type Days = Map<string, { stamp: string; events: ShellEvent[] }>;

/** Each day's commands without their output, kept while a search is under way: a page asks at every keystroke. */
const remembered = new WeakMap<Project, { days: Days; expiry: NodeJS.Timeout }>();

function cachedDays(project: Project): Days {
  const memory = remembered.get(project) ?? {
    days: new Map(),
    expiry: setTimeout(() => remembered.delete(project), REMEMBERED_MS).unref(),
  };
  remembered.set(project, memory);
  memory.expiry.refresh();
  return memory.days;
}

/** The wanted commands that agents ever ran, oldest first. */
export function shellHistory(project: Project, isWanted: (command: string) => boolean): ShellEvent[] {
  const { ledger } = project.workspace;
  const stored = newReader(project)
    .days()
    .flatMap((day) => commandsOn(day, project));
  // An event with no command tells how an earlier one ended.
  const events = [...project.followed.filter(isShell), ...stored]
    .filter(({ command }) => !command || isWanted(command))
    .map((event) => ({ ...event, agent: ledger.resolveAgent(event.agent) }));
  return new Activity(events)
    .all()
    .filter(isShell)
    .filter(({ command }) => command);
}

function commandsOn(day: string, project: Project): ShellEvent[] {
  const days = cachedDays(project);
  const folder = path.join(project.root, ACTIVITY_FOLDER, day);
  const stamp = entriesIn(folder)
    .map(({ name }) => `${name} ${fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size}`)
    .join();
  const known = days.get(day);
  if (known?.stamp === stamp) return known.events;

  const reader = newReader(project);
  reader.passesOver = (line) => !line.includes('"shell"');
  reader.refresh([day]);
  const events = reader.activity
    .all()
    .filter(isShell)
    .map((event) => ({ ...event, output: undefined }));
  days.set(day, { stamp, events });
  return events;
}

function newReader({ root }: Project): ActivityReader {
  return new ActivityReader(root, (id) => id);
}

function isShell(event: AgentEvent): event is ShellEvent {
  return event.kind === "shell";
}
