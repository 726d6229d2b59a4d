import { type Actor, isAddressedTo, UNBOUND } from "@/lib/base/actor";
import { listed } from "@/lib/base/words";
import type { Evidence } from "@/lib/evidence/evidence";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { shortId } from "@/lib/fcop/names";
import { filterEntries, type LedgerFact } from "@/lib/ledger/entry";
import { mayJudge } from "@/lib/seats/access";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { endsInQuestion, lastWords } from "@/lib/tasks/session";
import { type TaskFacts, gatherTaskFacts, sendsBack, standingReports } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

/** Tools differ in when they stop a hook from refusing, and some never do. */
const MAX_PUSH_BACKS = 2;

/** What an agent is told as it starts. */
export function greetingFor(actor: Actor, brief: string | null, pointers: string[], workspace: Workspace): string {
  const { agent, seat } = actor;
  if (seat === UNBOUND) {
    const unbound =
      `Holdpoint watches this project. You are ${agent}, and you are unbound: you hold no seat, which is normal. ` +
      "Do what your user asks. Without a seat you cannot claim, dispatch, report or judge tasks. " +
      `Only ADMIN, the person, gives seats (\`holdpoint seat assign SEAT ${agent}\`). Do not take a role that you were not given.`;
    return [unbound, ...pointers].join("\n\n");
  }
  const waiting = workspace.envelopes
    .openTasks(workspace.ledger.retired)
    .filter(({ stage }) => stage === "inbox")
    .map((task) => gatherTaskFacts(task, workspace))
    .filter((taskFacts) => isAddressedTo(taskFacts.seat, seat) && getAcceptance(taskFacts).acceptance === "unjudged")
    .map(({ task }) => task.id);
  const judging = mayJudge(actor, workspace) ? " You judge others' work, on its evidence." : "";
  const next = waiting.length > 0 ? `Waiting in your inbox: ${listed(waiting, 10)}.` : "You have no task.";
  const seated = `Holdpoint watches this project. You are ${agent}, and you hold the seat ${seat}.${judging}`;
  return [seated, ...pointers, brief ? `Your task:\n\n${brief}` : next].join("\n\n");
}

export interface Reminder {
  text: string;
  fact: LedgerFact;
}

/** What an author must hear before its turn ends: a block that it has not seen, or the gaps in what it reported as done. */
export function reminderFor(taskFacts: TaskFacts, evidence: Evidence): Reminder | null {
  const { task, entries, judgments } = taskFacts;
  const report = standingReports(taskFacts).at(-1);
  const sentBack = judgments.findLast(sendsBack);
  const told = filterEntries("pushed_back", entries).filter(({ at }) => at > (sentBack?.at ?? ""));
  if (
    told.length >= MAX_PUSH_BACKS ||
    endsInQuestion(lastWords(taskFacts.events)) ||
    getAcceptance(taskFacts).acceptance === "escalated"
  )
    return null;

  const gaps = evidence.rows.filter(({ state }) => state !== "met").map(({ fact, found }) => `- ${fact}: ${found}`);
  const remind = (about: "block" | "evidence", lead: string): Reminder => ({
    fact: { type: "pushed_back", task: task.name, about },
    text: [
      lead,
      ...gaps,
      `Go on with this same task, then run \`holdpoint evidence ${shortId(task.id)}\` and report again. If you cannot, report with status blocked and say why.`,
    ].join("\n"),
  });
  if (report?.status === "done" && !evidence.complete && taskFacts.origin !== "session") {
    return remind("evidence", `Holdpoint: you reported ${task.id} as done, but its evidence is incomplete.`);
  }
  const isUnseen =
    sentBack && !report && told.length === 0 && !filterEntries("told", entries).some(({ at }) => at > sentBack.at);
  return isUnseen
    ? remind("block", `Holdpoint: ${sentBack.by.seat} sent ${task.id} back to you: ${reasonWithComments(sentBack)}`)
    : null;
}
