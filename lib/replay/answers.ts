import { passes } from "@/lib/activity/filter";
import { Refusal, refusalOf } from "@/lib/commands/refusal";
import { COMMANDS, type CommandName, type ParsedInputOf, type ResultOf } from "@/lib/commands/table";
import { findEnvelope } from "@/lib/fcop/find";
import { judgmentsOf } from "@/lib/judgments/list";
import { entriesOf } from "@/lib/ledger/entry";
import type { Reply } from "@/lib/wire/messages";
import { detailOf } from "@/lib/workspace/derive";
import { type Dossier, dossierOf, subjectOf } from "@/lib/workspace/dossier";
import { pastAssessment } from "./past-evidence";
import type { Recording } from "./recording";
import type { Past } from "./replay";

type Answers = { [Name in CommandName]?: (input: ParsedInputOf<Name>, past: Past) => ResultOf<Name> };

const ANSWERS: Answers = {
  "task show"({ task }, past) {
    const dossier = dossierIn(past, task);
    return { ...detailOf(dossier, pastAssessment(dossier), past.workspace), actions: [] };
  },

  judgments: ({ task, limit = Infinity }, past) =>
    judgmentsOf(past.workspace, task ? dossierIn(past, task).task : undefined).slice(-limit),

  activity({ task, until, limit = Infinity, ...filter }, past) {
    const tasks = task ? [dossierIn(past, task).task.name] : undefined;
    return past.stream
      .filter((event) => passes(event, { ...filter, tasks }) && (!until || event.at <= until))
      .slice(-limit);
  },

  "task timeline"({ task }, past) {
    const dossier = dossierIn(past, task);
    const tasks = [
      dossier.task.name,
      ...entriesOf("judgment", dossier.entries).flatMap(({ verification }) => verification ?? []),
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
    return { ok: false, error: refusalOf(error) };
  }
}

function dossierIn({ workspace }: Past, task: string): Dossier {
  return dossierOf(findEnvelope(workspace.envelopes, "TASK", task), workspace);
}

function commitsIn(past: Past, task: string): Recording["diffs"][string] {
  const commits =
    past.recording.diffs[subjectOf(dossierIn(past, task)).task.name] ?? notRecorded("The diff at this moment");
  return commits.filter(({ at }) => at <= past.at);
}

function notRecorded(what: string): never {
  throw new Refusal("not_found", `${what} was not recorded.`);
}
