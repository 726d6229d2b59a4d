import { type Tokens, tokensIn } from "@/lib/activity/tokens";
import { groupedBy, sum } from "@/lib/base/lists";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import { DECIDING_ACTIONS, type JudgmentRecord } from "@/lib/fcop/judgment-record";
import { type EntryOf, filterEntries } from "@/lib/ledger/entry";
import { tasksSince } from "@/lib/tasks/recent";
import { sendsBack } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";

const TIMED_STAGES = ["inbox", "active", "review"] as const;

/** `name` is null for agents whose tool is not known. */
export interface Rate {
  name: string | null;
  held: number;
  n: number;
}

/** Null stands for a figure that nobody reported. */
export interface Trends {
  since: string | null;
  firstTime: { held: number; n: number; bySeat: Rate[]; byTool: Rate[] };
  /** Each in how many of the `n` judged tasks it was found. */
  diagnostics: { n: number; found: { code: string; tasks: number }[] };
  stages: { stage: string; n: number; medianMs: number | null; longestMs: number | null }[];
  tokens: { n: number; median: number | null; tasks: TaskTokens[] };
}

export interface TaskTokens extends Tokens {
  id: string;
  name: string;
  title: string;
}

export function computeTrends(workspace: Workspace, since: string | null): Trends {
  const from = since ?? "";
  const tasks = [...new Map(tasksSince(workspace, from, ["TASK"]).map((task) => [task.name, task])).values()];
  const claims = tasks.flatMap((task) => findFirstClaim(task, workspace, from));
  const records = filterEntries("judgment", workspace.ledger.since(from)).map(({ record }) => record);
  const tokens = tokensByTask(tasks, workspace, from);
  const totals = tokens.flatMap(({ total }) => total ?? []);
  return {
    since,
    firstTime: { ...tally(claims), bySeat: ratesBy("seat", claims), byTool: ratesBy("tool", claims) },
    diagnostics: diagnosticsIn(records.filter(({ at }) => at >= from)),
    stages: TIMED_STAGES.map((stage) => {
      const times = tasks.flatMap((task) => timeIn(stage, task, from) ?? []);
      return {
        stage,
        n: times.length,
        medianMs: median(times),
        longestMs: times.length > 0 ? Math.max(...times) : null,
      };
    }),
    tokens: { n: totals.length, median: median(totals), tasks: tokens },
  };
}

interface FirstClaim {
  seat: string | null;
  tool: string | null;
  held: boolean;
}

interface FirstJudged {
  at: string;
  held: boolean;
  begun: EntryOf<"task_claimed"> | undefined;
}

function isVerdict({ action }: JudgmentRecord): boolean {
  return DECIDING_ACTIONS.some((verdict) => verdict === action);
}

/** Null until a claim is judged. It held if it passed on its evidence, and the task was never sent back after. */
export function firstOutcome(records: readonly JudgmentRecord[]): { at: string; held: boolean } | null {
  const index = records.findIndex((record) => isVerdict(record) && record.claim);
  const first = records[index];
  return first ? { at: first.at, held: !first.override && !records.slice(index).some(sendsBack) } : null;
}

/** A task's first judged claim, if that falls in the period, and when and by whom the work was begun. */
function firstJudged(name: string, { ledger }: Workspace, from: string): FirstJudged | null {
  const entries = ledger.about(name);
  if (filterEntries("task_created", entries)[0]?.verifies) return null;
  const outcome = firstOutcome(filterEntries("judgment", entries).map(({ record }) => record));
  if (!outcome || outcome.at < from) return null;
  return { ...outcome, begun: filterEntries("task_claimed", entries).findLast(({ at }) => at <= outcome.at) };
}

/** From when the trends of a period need the activity: work that was judged in it may have begun before. */
export function activityNeededFrom(workspace: Workspace, since: string): string {
  return filterEntries("judgment", workspace.ledger.since(since))
    .map(({ task }) => firstJudged(task, workspace, since)?.begun?.at ?? since)
    .reduce((earliest, at) => (at < earliest ? at : earliest), since);
}

function findFirstClaim(task: TaskEnvelope, workspace: Workspace, from: string): FirstClaim[] {
  const judged = firstJudged(task.name, workspace, from);
  if (!judged) return [];
  const { begun, at, held } = judged;
  const tool = begun ? toolOf(begun.by.agent, begun.at.slice(0, 10), at, workspace) : null;
  return [{ seat: begun?.by.seat ?? task.recipient, tool, held }];
}

/** The last that an agent was seen using in a span. One id may serve several tools in turn. */
function toolOf(id: string, from: string, to: string, { ledger, activity }: Workspace): string | null {
  const agent = ledger.resolveAgent(id);
  const seen = activity.by(agent).findLast(({ tool, at }) => tool && from <= at && at <= to);
  const started = (): { tool: string | null } | undefined =>
    ledger.starts.findLast((entry) => entry.agent === agent && entry.at <= to);
  return (seen ?? started())?.tool ?? null;
}

function tally(claims: readonly FirstClaim[]): { held: number; n: number } {
  return { held: claims.filter(({ held }) => held).length, n: claims.length };
}

function ratesBy(key: "seat" | "tool", claims: readonly FirstClaim[]): Rate[] {
  return [...new Set(claims.map((claim) => claim[key]))]
    .map((name) => ({ name, ...tally(claims.filter((claim) => claim[key] === name)) }))
    .sort((a, b) => b.n - a.n);
}

/** Once per task, however often it was judged. Verification follows release, so its absence before is no finding. */
export function diagnosticsIn(records: readonly JudgmentRecord[]): Trends["diagnostics"] {
  const verdicts = records.filter(isVerdict);
  const tasks = new Map<string, Set<string>>();
  for (const { rows, stage, task } of verdicts) {
    for (const code of rows.flatMap(({ diagnostics }) => diagnostics)) {
      if (code !== "not_verified" || stage !== "active") tasks.set(code, (tasks.get(code) ?? new Set()).add(task));
    }
  }
  const found = [...tasks].map(([code, names]) => ({ code, tasks: names.size }));
  return { n: new Set(verdicts.map(({ task }) => task)).size, found: found.sort((a, b) => b.tasks - a.tasks) };
}

/**
 * The sum of a task's stays in a stage that ended at or after `from`. One with no start or end is left out, and a stage
 * that a single move passed through is no stay.
 */
export function timeIn(stage: string, { transitions }: Pick<TaskEnvelope, "transitions">, from: string): number | null {
  const stays = transitions.flatMap(({ at, to }, index) => {
    const left = transitions[index + 1]?.at;
    return to === stage && at && left && left >= from && left > at ? [Date.parse(left) - Date.parse(at)] : [];
  });
  return sum(stays);
}

function tokensByTask(tasks: readonly TaskEnvelope[], { ledger, activity }: Workspace, from: string): TaskTokens[] {
  const reported = activity.all().filter(({ kind, at }) => kind === "usage" && at >= from);
  const usage = groupedBy(reported, ({ agent, at }) => ledger.periods.taskAt(agent, at));
  return tasks
    .filter(({ name }) => ledger.periods.of(name).some(({ to }) => !to || to.at >= from))
    .map(({ id, name, title }) => ({ id, name, title, ...tokensIn(usage.get(name) ?? []) }))
    .sort((a, b) => (b.total ?? -1) - (a.total ?? -1));
}

export function median(values: readonly number[]): number | null {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  const total = sum(middle);
  return total === null ? null : total / middle.length;
}
