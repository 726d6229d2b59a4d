import { byTime } from "@/lib/activity/event";
import { type Actor, ADMIN } from "@/lib/base/actor";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { byWriting, shortId } from "@/lib/fcop/names";
import { type EntryOf, filterEntries, type LedgerEntry } from "@/lib/ledger/entry";
import { mayJudge } from "@/lib/seats/access";
import { isOver, getAcceptance } from "@/lib/tasks/acceptance";
import { refusalToClaim } from "@/lib/tasks/claiming";
import { type TaskFacts, doneReport, findTaskFacts, gatherTaskFacts, sendsBack } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { PAST_TENSE } from "./judgment";

/** An agent that slept through more than these hears only of the latest. */
const CANCELLATIONS_TOLD = 100;

/** Something for an agent to do or to know. A task or a claim stays until it is dealt with; a judgment is told once. */
export interface Todo {
  kind: "judgment" | "claim" | "task";
  task: { id: string; name: string };
  text: string;
}

/** Judgments of its own work come first, then claims to judge, then tasks. Each kind is in order of priority. */
export function listTodos(actor: Actor, workspace: Workspace): Todo[] {
  const allTaskFacts = workspace.envelopes
    .all("TASK")
    .filter(({ archived }) => !archived)
    .sort((a, b) => a.priority.localeCompare(b.priority) || byWriting(a, b))
    .map((task) => gatherTaskFacts(task, workspace));
  return [newJudgment, claimToJudge, taskToClaim].flatMap((todoIn) =>
    allTaskFacts.flatMap((taskFacts) => todoIn(taskFacts, actor, workspace) ?? []),
  );
}

/** The judgments that change what an agent should do, and that it has yet to hear. */
export function listNews(actor: Actor, workspace: Workspace): (Todo & { sentBack: boolean })[] {
  const { ledger } = workspace;
  const isOwn = (name: string): boolean =>
    filterEntries("task_claimed", ledger.about(name)).some(({ by }) => ledger.resolveAgent(by.agent) === actor.agent);
  const cancelled = ledger.cancellations(CANCELLATIONS_TOLD).map(({ task }) => task);
  return [...new Set([...cancelled, ...ledger.undecided])].filter(isOwn).flatMap((name) => {
    const last = filterEntries("judgment", workspace.ledger.about(name)).at(-1)?.record;
    const taskFacts = last && !["release", "accept"].includes(last.action) && findTaskFacts(name, workspace);
    const news = taskFacts && newJudgment(taskFacts, actor, workspace);
    return last && news ? [{ ...news, sentBack: sendsBack(last) }] : [];
  });
}

/** A done report that no judge has answered, or a released task whose verifier, if it has one, has reported. */
export function awaitsJudgment(taskFacts: TaskFacts, workspace: Workspace): boolean {
  const { task, original, entries } = taskFacts;
  if (original || isOver(taskFacts) || task.stage === "inbox") return false;
  const { acceptance } = getAcceptance(taskFacts);
  if (acceptance === "unjudged") return task.stage === "review" || (task.stage === "active" && !!doneReport(taskFacts));
  if (acceptance !== "released") return false;
  const sent = filterEntries("judgment", entries).findLast(({ record }) => record.action === "release")?.verification;
  const verification = sent ? findTaskFacts(sent, workspace) : null;
  return !verification || verification.task.stage === "review";
}

function newJudgment(taskFacts: TaskFacts, { agent }: Actor, { ledger }: Workspace): Todo | null {
  if (!taskFacts.authors.has(agent)) return null;
  const judgment = filterEntries("judgment", taskFacts.entries).at(-1);
  if (!judgment || judgment.by.agent === agent) return null;
  const { record } = judgment;
  // Having moved on to other work, an agent needs to hear only of what comes back to it.
  const movedOn = sendsBack(record) ? [] : ledger.latestBy(agent, "task_claimed");
  const heard = [...taskFacts.entries.filter(showsHearing), ...movedOn].some(
    (own) => own.by.agent === agent && byTime(own, judgment) > 0,
  );
  return heard ? null : todo("judgment", taskFacts, describe(judgment, taskFacts));
}

/** An agent may run a check, or report the same again, without having read a word. */
function showsHearing(entry: LedgerEntry): boolean {
  return entry.type === "report" ? !entry.repeats : ["told", "pushed_back", "task_claimed"].includes(entry.type);
}

function describe({ by, record }: EntryOf<"judgment">, { task }: TaskFacts): string {
  const verdict = `${by.seat} ${PAST_TENSE[record.action].toLowerCase()} ${task.id}${record.reason ? `: ${reasonWithComments(record)}` : "."}`;
  const next = `Go on with this same task. \`holdpoint task brief ${shortId(task.id)}\` says what is missing.`;
  return sendsBack(record) ? `${verdict}\n${next}` : verdict;
}

function claimToJudge(taskFacts: TaskFacts, actor: Actor, workspace: Workspace): Todo | null {
  const { id, title } = taskFacts.task;
  const isOwn = actor.agent !== ADMIN && taskFacts.authors.has(actor.agent);
  if (isOwn || !mayJudge(actor, workspace) || !awaitsJudgment(taskFacts, workspace)) return null;
  return todo("claim", taskFacts, `${id} ("${title}") awaits your judgment. Look at its evidence first.`);
}

function taskToClaim(taskFacts: TaskFacts, actor: Actor, workspace: Workspace): Todo | null {
  const { id, title, stage, priority } = taskFacts.task;
  // An active task is offered only where its holder has gone, not to an author who has set it aside.
  const isOnOffer =
    stage === "inbox" ||
    (stage === "active" &&
      taskFacts.origin !== "session" &&
      !taskFacts.authors.has(actor.agent) &&
      !doneReport(taskFacts));
  if (!isOnOffer || actor.seat === ADMIN || refusalToClaim(actor, taskFacts, workspace)) return null;
  return todo("task", taskFacts, `${id} ("${title}", ${priority}) is yours to claim.`);
}

function todo(kind: Todo["kind"], { task: { id, name } }: TaskFacts, text: string): Todo {
  return { kind, task: { id, name }, text };
}
