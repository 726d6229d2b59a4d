import { passes } from "@/lib/activity/filter";
import type { Reply } from "@/lib/api/messages";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { findEnvelope } from "@/lib/fcop/find";
import { pastAssessment } from "@/lib/history/replay/past-evidence";
import type { Recording } from "@/lib/history/replay/recording";
import type { Past } from "@/lib/history/replay/replay";
import { listJudgments } from "@/lib/judgments/list";
import { filterEntries } from "@/lib/ledger/entry";
import { type TaskFacts, gatherTaskFacts, subjectTask } from "@/lib/tasks/task-facts";
import { toTaskDetail } from "@/lib/views/tasks/derive";
import { COMMANDS, type CommandName, type ParsedInputOf, type ResultOf } from "./table";

type Answers = { [Name in CommandName]?: (input: ParsedInputOf<Name>, past: Past) => ResultOf<Name> };

const ANSWERS: Answers = {
  "task show"({ task }, past) {
    const taskFacts = pastTaskFacts(past, task);
    return { ...toTaskDetail(taskFacts, pastAssessment(taskFacts), past.workspace), actions: [] };
  },

  judgments: ({ task, limit = Infinity }, past) =>
    listJudgments(past.workspace, task ? pastTaskFacts(past, task).task : undefined).slice(-limit),

  activity({ task, until, limit = Infinity, ...filter }, past) {
    const tasks = task ? [pastTaskFacts(past, task).task.name] : undefined;
    return past.stream
      .filter((event) => passes(event, { ...filter, tasks }) && (!until || event.at <= until))
      .slice(-limit);
  },

  "task timeline"({ task }, past) {
    const taskFacts = pastTaskFacts(past, task);
    const tasks = [
      taskFacts.task.name,
      ...filterEntries("judgment", taskFacts.entries).flatMap(({ verification }) => verification ?? []),
    ];
    return past.stream.filter((event) => passes(event, { tasks }));
  },

  "seat history": ({ seat }, { workspace, stream }) => {
    const ids = new Set(
      workspace.ledger.entries.filter((entry) => "seat" in entry && (!seat || entry.seat === seat)).map(({ id }) => id),
    );
    return stream.filter(({ id }) => ids.has(id));
  },

  "task output"({ run }, { recording, stream }) {
    const event = stream.find(({ id }) => id === run);
    const output = event?.kind === "shell" ? event.output : new Map(Object.entries(recording.outputs)).get(run);
    return { output: output ?? notRecorded("That output") };
  },

  "task commits": ({ task }, past) => commitsIn(past, task),

  "task diff"({ task, commit, path }, past) {
    const commits = commitsIn(past, task).filter(({ hash }) => hash.startsWith(commit ?? ""));
    const patches = commits.flatMap((each) => Object.entries(each.patches)).filter(([file]) => !path || file === path);
    return { patch: patches.map(([, patch]) => patch).join(""), truncated: false };
  },
};

/** Answers a page's reading commands from the past. Every other command is refused. */
export function answerFrom<Name extends CommandName>(past: Past, command: Name, input: unknown): Reply<ResultOf<Name>> {
  try {
    const answer = ANSWERS[command];
    if (!answer) throw new Refusal("read_only", "This is the past, so nothing can be done here.");
    return { ok: true, result: answer(COMMANDS[command].input.parse(input) as ParsedInputOf<Name>, past) };
  } catch (error) {
    return { ok: false, error: toRefusal(error) };
  }
}

function pastTaskFacts({ workspace }: Past, task: string): TaskFacts {
  return gatherTaskFacts(findEnvelope(workspace.envelopes, "TASK", task), workspace);
}

function commitsIn(past: Past, task: string): Recording["diffs"][string] {
  const commits =
    past.recording.diffs[subjectTask(pastTaskFacts(past, task)).task.name] ?? notRecorded("The diff at this moment");
  return commits.filter(({ at }) => at <= past.at);
}

function notRecorded(what: string): never {
  throw new Refusal("not_found", `${what} was not recorded.`);
}
