import type { ShellEvent } from "@/lib/activity/event";
import { shortHash } from "@/lib/base/words";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { taskIdsIn, writtenAt } from "@/lib/fcop/names";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Candidate, Hit } from "./hits";

export interface LoggedCommit {
  hash: string;
  author: string;
  at: string;
  subject: string;
  body: string;
}

/** Tasks, reports and issues, wherever they lie: the archive and history too. */
export function envelopeCandidates({ envelopes }: Workspace): Candidate[] {
  return [...envelopes.all("TASK"), ...envelopes.all("REPORT"), ...envelopes.all("ISSUE")].flatMap(
    (envelope): Candidate[] => {
      const { id, title, body, path, sender } = envelope;
      const common = { id, title, body, path, by: sender, at: writtenAt(envelope), exit: null };
      if (envelope.type === "TASK") return [{ ...common, kind: "task", state: envelope.stage, task: linkTo(envelope) }];
      const task = linkTo(envelopes.findLink(envelope)?.task);
      if (envelope.type === "REPORT") return [{ ...common, kind: "report", state: envelope.status, task }];
      const closing = envelopes.findClosing(envelope);
      const text = `${body}\n\n${closing?.resolution ?? ""}`;
      return [{ ...common, kind: "issue", body: text, state: closing ? "closed" : "open", task }];
    },
  );
}

/** A commit leads to the task whose report names it, or whose id it carries. */
export function commitCandidates(commits: readonly LoggedCommit[], { envelopes }: Workspace): Candidate[] {
  const reports = new Map(
    envelopes.all("REPORT").flatMap((report) => report.commits.map((hash) => [shortHash(hash), report] as const)),
  );
  return commits.map(({ hash, author, at, subject, body }) => {
    const report = reports.get(shortHash(hash));
    const [carried] = taskIdsIn(`${subject}\n${body}`).flatMap((id) => envelopes.withId("TASK", id));
    const task = linkTo((report && envelopes.findLink(report)?.task) ?? carried);
    return {
      kind: "commit",
      id: hash,
      title: subject,
      body,
      state: null,
      exit: null,
      by: author,
      at,
      path: null,
      task,
    };
  });
}

/** Takes events oldest first. A line that was run again and again for one task counts once, by its latest run. */
export function commandCandidates(events: readonly ShellEvent[], { envelopes, ledger }: Workspace): Candidate[] {
  const latest = new Map<string, Candidate>();
  for (const { command, exit, agent, at } of events) {
    const name = ledger.periods.taskAt(agent, at);
    latest.set(`${name} ${command}`, {
      kind: "command",
      id: "",
      title: command,
      body: "",
      state: null,
      exit,
      by: ledger.seatAt(agent, at) ?? agent,
      at,
      path: null,
      task: name ? linkTo(envelopes.tasksNamed(name)[0]) : null,
    });
  }
  return [...latest.values()];
}

function linkTo(task: TaskEnvelope | null | undefined): Hit["task"] {
  return task ? { id: task.id, name: task.name, path: task.path } : null;
}
