import fs from "node:fs";
import path from "node:path";
import { Activity } from "@/lib/activity/activity";
import type { AgentEvent, ShellEvent } from "@/lib/activity/event";
import { ActivityReader } from "./activity-reader";
import { entriesIn } from "./files";
import { ACTIVITY_FOLDER } from "./paths";
import type { Project } from "./project";

/** Each day's commands without their output, kept until its files change: a page searches at every keystroke. */
const remembered = new WeakMap<Project, Map<string, { stamp: string; events: ShellEvent[] }>>();

/** The wanted commands that agents ever ran, oldest first. */
export function shellHistory(project: Project, isWanted: (command: string) => boolean): ShellEvent[] {
  const { ledger } = project.workspace;
  const stored = readerOf(project)
    .days()
    .flatMap((day) => commandsOn(day, project));
  // An event with no command tells how an earlier one ended.
  const events = [...project.followed.filter(isShell), ...stored]
    .filter(({ command }) => !command || isWanted(command))
    .map((event) => ({ ...event, agent: ledger.agentOf(event.agent) }));
  return new Activity(events)
    .all()
    .filter(isShell)
    .filter(({ command }) => command);
}

function commandsOn(day: string, project: Project): ShellEvent[] {
  const days = remembered.get(project) ?? new Map<string, { stamp: string; events: ShellEvent[] }>();
  remembered.set(project, days);
  const folder = path.join(project.root, ACTIVITY_FOLDER, day);
  const stamp = entriesIn(folder)
    .map(({ name }) => `${name} ${fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size}`)
    .join();
  const known = days.get(day);
  if (known?.stamp === stamp) return known.events;

  const reader = readerOf(project);
  reader.refresh([day]);
  const events = reader.activity
    .all()
    .filter(isShell)
    .map((event) => ({ ...event, output: undefined }));
  days.set(day, { stamp, events });
  return events;
}

function readerOf({ root }: Project): ActivityReader {
  return new ActivityReader(root, (id) => id);
}

function isShell(event: AgentEvent): event is ShellEvent {
  return event.kind === "shell";
}
