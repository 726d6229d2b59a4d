import { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import { type Envelope, type Stage, STAGES, type TaskEnvelope } from "@/lib/fcop/envelope";
import { Envelopes } from "@/lib/fcop/envelopes";
import { writtenAt } from "@/lib/fcop/names";
import type { LedgerEntry } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";
import { settingsSchema } from "@/lib/settings/settings";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Recording } from "./recording";

/** When each file came to be, and the last that is known of each task. */
export class Chronology {
  readonly #witnessed = new Map<string, string>();
  readonly #lastHeard = new Map<string, string>();
  /** By task, as it was sent or, if it was written by hand, first claimed. */
  readonly firstTexts = new Map<string, { title: string; body: string } | undefined>();
  readonly envelopes: Envelopes;

  constructor({ entries, envelopes }: Pick<Recording, "entries" | "envelopes">) {
    this.envelopes = new Envelopes(envelopes);
    for (const entry of entries) {
      const name = fileCreatedBy(entry);
      if (name) this.#witnessed.set(name, entry.at);
      if (entry.type === "task_created" || (entry.type === "task_claimed" && entry.text))
        this.firstTexts.set(entry.task, entry.text);
      if ("task" in entry) this.#lastHeard.set(entry.task, entry.at);
    }
  }

  createdAt(envelope: Envelope): string {
    const witnessed = this.#witnessed.get(envelope.name);
    if (witnessed || envelope.type !== "TASK") return witnessed ?? writtenAt(envelope);
    // Moving a hand-written task resets its time on disk.
    return [writtenAt(envelope), ...envelope.transitions.flatMap(({ at }) => at ?? [])].sort()[0] ?? "";
  }

  /** A move by hand leaves no time, so it is placed after everything else that is known of the task. */
  settledAt(task: TaskEnvelope): string {
    const reports = this.envelopes.findReports(task).map((report) => this.createdAt(report));
    const moves = task.transitions.flatMap(({ at }) => at ?? []);
    return [this.createdAt(task), this.#lastHeard.get(task.name) ?? "", ...reports, ...moves].sort().at(-1) ?? "";
  }
}

function fileCreatedBy(entry: LedgerEntry): string | null {
  if (entry.type === "task_created") return entry.task;
  if (entry.type === "report") return entry.report;
  // An adopted review was there before the ledger vouched for it.
  return entry.type === "judgment" && entry.at === entry.record.at ? entry.review : null;
}

/** The workspace as it stood at a moment, for the same derivations that serve the live one. */
export function workspaceAt(recording: Recording, chronology: Chronology, at: string): Workspace {
  const existing = recording.envelopes.filter((envelope) => chronology.createdAt(envelope) <= at);
  const envelopes = existing.map((envelope) => {
    const modifiedAt = envelope.modifiedAt <= at ? envelope.modifiedAt : chronology.createdAt(envelope);
    const text = envelope.modifiedAt <= at ? undefined : chronology.firstTexts.get(envelope.name);
    if (envelope.type === "ISSUE" && (envelope.closing?.at ?? "") > at)
      return { ...envelope, modifiedAt, open: true, closing: null };
    return envelope.type === "TASK"
      ? taskAt({ ...envelope, ...text, modifiedAt }, chronology.settledAt(envelope) <= at, at)
      : { ...envelope, modifiedAt };
  });
  return {
    team: recording.team,
    settings: recording.settings.findLast((accepted) => accepted.at <= at)?.settings ?? settingsSchema.parse({}),
    envelopes: new Envelopes(envelopes),
    ledger: new Ledger(recording.entries.filter((entry) => entry.at <= at)),
    activity: new Activity(recording.events.filter((event) => event.at <= at).map((event) => eventAt(event, at))),
    faults: [],
  };
}

function taskAt(task: TaskEnvelope, isSettled: boolean, at: string): TaskEnvelope {
  if (isSettled) return task;
  const transitions = task.transitions.filter((move) => (move.at ?? "") <= at);
  const word = transitions.at(-1)?.to ?? task.transitions[0]?.from;
  const stage: Stage = STAGES.find((name) => name === word) ?? "inbox";
  const path = task.path.replace(/_lifecycle\/\w+\//, `_lifecycle/${stage}/`);
  return { ...task, path, stage, transitions, archived: stage === "archive" };
}

export function endTime(event: AgentEvent): string {
  if (event.kind !== "shell" || event.exit.kind === "running") return event.at;
  return event.endedAt ?? new Date(Date.parse(event.at) + (event.durationMs ?? 0)).toISOString();
}

/** A command that had not ended yet has no result yet. */
function eventAt(event: AgentEvent, at: string): AgentEvent {
  if (event.kind !== "shell" || endTime(event) <= at) return event;
  const {
    exit: _exit,
    output: _output,
    durationMs: _took,
    commit: _commit,
    tests: _tests,
    contentAfter: _after,
    ...start
  } = event;
  return { ...start, exit: { kind: "running" } };
}
