import { type EventFilter, passes } from "@/lib/activity/filter";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { findEnvelope } from "@/lib/fcop/find";
import { pastAssessment } from "@/lib/history/replay/past-evidence";
import type { Past } from "@/lib/history/replay/replay";
import { listJudgments } from "@/lib/judgments/list";
import { filterEntries } from "@/lib/ledger/entry";
import { gatherTaskFacts, subjectTask, type TaskFacts } from "@/lib/tasks/task-facts";
import { toTaskDetail } from "@/lib/views/tasks/derive";
import type { Reply } from "./messages";

interface ActivityQuery extends Omit<EventFilter, "tasks"> {
  task?: string;
  until?: string;
  limit?: number;
}

/** The reading commands that a recording can answer, by name. */
export const PAST_ANSWERS = {
  "task show"({ task }: { task: string }, past: Past) {
    const taskFacts = pastTaskFacts(past, task);
    return {
      ...toTaskDetail(taskFacts, pastAssessment(taskFacts, past.recording, past.at), past.workspace),
      actions: [],
    };
  },

  judgments: ({ task, limit = Infinity }: { task?: string; limit?: number }, past: Past) =>
    listJudgments(past.workspace, task ? pastTaskFacts(past, task).task : undefined).slice(-limit),

  activity({ task, until, limit = Infinity, ...filter }: ActivityQuery, past: Past) {
    const tasks = task ? [pastTaskFacts(past, task).task.name] : undefined;
    return past.stream
      .filter((event) => passes(event, { ...filter, tasks }) && (!until || event.at <= until))
      .slice(-limit);
  },

  "task timeline"({ task }: { task: string }, past: Past) {
    const taskFacts = pastTaskFacts(past, task);
    const tasks = [
      taskFacts.task.name,
      ...filterEntries("judgment", taskFacts.entries).flatMap(({ verification }) => verification ?? []),
    ];
    return past.stream.filter((event) => passes(event, { tasks }));
  },

  "seat history": ({ seat }: { seat?: string }, { workspace, stream }: Past) => {
    const ids = new Set(
      workspace.ledger.entries.filter((entry) => "seat" in entry && (!seat || entry.seat === seat)).map(({ id }) => id),
    );
    return stream.filter(({ id }) => ids.has(id));
  },

  "task output"({ run }: { run: string }, { recording, stream }: Past) {
    const event = stream.find(({ id }) => id === run);
    const output = event?.kind === "shell" ? event.output : new Map(Object.entries(recording.outputs)).get(run);
    return { output: output ?? notRecorded("That output") };
  },

  "task commits"({ task }: { task: string }, past: Past) {
    const commits = past.recording.diffs[subjectTask(pastTaskFacts(past, task)).task.name];
    return (commits ?? notRecorded("The list of commits at this moment")).filter(({ at }) => at <= past.at);
  },

  "task change"({ task, from, to }: { task: string; from?: string; to?: string }, past: Past) {
    const recorded = past.recording.changes?.[subjectTask(pastTaskFacts(past, task)).task.name];
    return (!from && recorded?.find((diff) => diff.to === to)) || notRecorded("The diff at this moment");
  },
};

/** Answers a page's reading commands from the past. Every other command is refused. */
export function answerFrom(past: Past, command: string, input: unknown): Reply<unknown> {
  try {
    const answer = Object.entries(PAST_ANSWERS).find(([name]) => name === command)?.[1];
    if (!answer) throw new Refusal("read_only", "This is the past, so nothing can be done here.");
    return { ok: true, result: answer(input as never, past) };
  } catch (error) {
    return { ok: false, error: toRefusal(error) };
  }
}

function pastTaskFacts({ workspace }: Past, task: string): TaskFacts {
  return gatherTaskFacts(findEnvelope(workspace.envelopes, "TASK", task), workspace);
}

function notRecorded(what: string): never {
  throw new Refusal("not_found", `${what} was not recorded.`);
}
