import { byTime } from "@/lib/activity/event";
import { byWriting, shortId } from "@/lib/fcop/names";
import { PAST_TENSE } from "@/lib/judgments/judgment";
import { isOver, standingOf } from "@/lib/judgments/standing";
import { type EntryOf, entriesOf } from "@/lib/ledger/entry";
import { mayJudge } from "@/lib/seats/access";
import { type Actor, ADMIN } from "@/lib/seats/seat";
import { refusalToClaim } from "@/lib/workspace/claiming";
import { type Dossier, doneReport, dossierNamed, dossierOf, sendsBack } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";

/** Something for an agent to do or to know. A task or a claim stays until it is dealt with; a judgment is told once. */
export interface Errand {
  kind: "judgment" | "claim" | "task";
  task: { id: string; name: string };
  text: string;
}

/** Judgments of its own work come first, then claims to judge, then tasks. Each kind is in order of priority. */
export function errandsFor(actor: Actor, workspace: Workspace): Errand[] {
  const dossiers = workspace.envelopes
    .all("TASK")
    .filter(({ archived }) => !archived)
    .sort((a, b) => a.priority.localeCompare(b.priority) || byWriting(a, b))
    .map((task) => dossierOf(task, workspace));
  return [newJudgment, claimToJudge, taskToClaim].flatMap((errandIn) =>
    dossiers.flatMap((dossier) => errandIn(dossier, actor, workspace) ?? []),
  );
}

/** A done report that no judge has answered, or a released task whose verifier, if it has one, has reported. */
export function awaitsJudgment(dossier: Dossier, workspace: Workspace): boolean {
  const { task, original, entries } = dossier;
  if (original || isOver(dossier) || task.stage === "inbox") return false;
  const { acceptance } = standingOf(dossier);
  if (acceptance === "unjudged") return task.stage === "review" || (task.stage === "active" && !!doneReport(dossier));
  if (acceptance !== "released") return false;
  const sent = entriesOf("judgment", entries).findLast(({ record }) => record.action === "release")?.verification;
  const verification = sent ? dossierNamed(sent, workspace) : null;
  return !verification || verification.task.stage === "review";
}

function newJudgment(dossier: Dossier, { agent }: Actor, { ledger }: Workspace): Errand | null {
  if (!dossier.authors.has(agent)) return null;
  const judgment = entriesOf("judgment", dossier.entries).at(-1);
  if (!judgment || judgment.by.agent === agent) return null;
  const { record } = judgment;
  // Having moved on to other work, an agent needs to hear only of what comes back to it.
  const movedOn = sendsBack(record) ? [] : entriesOf("task_claimed", ledger.entries);
  const heard = [...dossier.entries, ...movedOn].some((own) => own.by.agent === agent && byTime(own, judgment) > 0);
  return heard ? null : errand("judgment", dossier, describe(judgment, dossier));
}

function describe({ by, record }: EntryOf<"judgment">, { task }: Dossier): string {
  const verdict = `${by.seat} ${PAST_TENSE[record.action].toLowerCase()} ${task.id}${record.reason ? `: ${record.reason}` : "."}`;
  const next = `Go on with this same task. \`holdpoint task brief ${shortId(task.id)}\` says what is missing.`;
  return sendsBack(record) ? `${verdict}\n${next}` : verdict;
}

function claimToJudge(dossier: Dossier, actor: Actor, workspace: Workspace): Errand | null {
  const { id, title } = dossier.task;
  const isOwn = actor.agent !== ADMIN && dossier.authors.has(actor.agent);
  if (isOwn || !mayJudge(actor, workspace) || !awaitsJudgment(dossier, workspace)) return null;
  return errand("claim", dossier, `${id} ("${title}") awaits your judgment. Look at its evidence first.`);
}

function taskToClaim(dossier: Dossier, actor: Actor, workspace: Workspace): Errand | null {
  const { id, title, stage, priority } = dossier.task;
  // An active task is offered only where its holder has gone, not to an author who has set it aside.
  const isOnOffer =
    stage === "inbox" || (stage === "active" && !dossier.authors.has(actor.agent) && !doneReport(dossier));
  if (!isOnOffer || actor.seat === ADMIN || refusalToClaim(actor, dossier, workspace)) return null;
  return errand("task", dossier, `${id} ("${title}", ${priority}) is yours to claim.`);
}

function errand(kind: Errand["kind"], { task: { id, name } }: Dossier, text: string): Errand {
  return { kind, task: { id, name }, text };
}
