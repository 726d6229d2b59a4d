import { hashValue } from "@/lib/base/digest";
import { clipped, oneLine } from "@/lib/base/words";
import { isOpen, type Surroundings, whyStuck } from "@/lib/views/tasks/stuck";
import type { TaskCard } from "@/lib/views/tasks/views";
import { type Facts, type NeedDraft, NEED_KINDS, type Need, type Rule, running, type Sources } from "./rules/need";
import { leftBehind, prompts, stalls } from "./rules/agents";
import { approvals } from "./rules/approvals";
import { drafts, handoffs, unreadFolders } from "./rules/arrivals";
import { failedLandings } from "./rules/landings";
import { issues, overrides, settingsEdits } from "./rules/records";
import { conflicts, emptySeats, requests, successors } from "./rules/seats";
import { blockedReports, claims, deadEnds, escalations, tasksForAdmin } from "./rules/tasks";
import { deadTeams, limits } from "./rules/team";

const RULES: readonly Rule[] = [
  prompts,
  approvals,
  requests,
  conflicts,
  escalations,
  blockedReports,
  failedLandings,
  limits,
  claims,
  successors,
  deadTeams,
  stalls,
  leftBehind,
  overrides,
  settingsEdits,
  deadEnds,
  emptySeats,
  tasksForAdmin,
  handoffs,
  issues,
  drafts,
  unreadFolders,
];

const URGENCY = Object.keys(NEED_KINDS);
/** A false claim must not wait behind a proven one. */
const DOUBT = ["failed", "question", "unknown", undefined, "passed", "proven"];
const DETAIL_LENGTH = 280;

/** All that waits for the person: the most urgent kind first, then the most doubted claim, then what has waited longest. */
export function listNeeds(sources: Sources, now: number): Need[] {
  const facts = gatherFacts(sources, now);
  const dismissed = new Set(sources.openItems.dismissed);
  const needs = new Map(RULES.flatMap((rule) => rule(facts).map(toNeed)).map((need) => [need.id, need]));
  return [...needs.values()].filter(({ id }) => !dismissed.has(id)).sort(byKindThenAge);
}

export function byKindThenAge(a: Need, b: Need): number {
  return (
    URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind) ||
    DOUBT.indexOf(a.verdict) - DOUBT.indexOf(b.verdict) ||
    sinceMs(a) - sinceMs(b)
  );
}

export function toSurroundings({ tasks, seats }: Pick<Sources, "tasks" | "seats">, now: number): Surroundings {
  return { seats, now, taskNamed: (name) => indexByName(tasks).get(name) };
}

export function gatherFacts(sources: Sources, now: number): Facts {
  const scene = toSurroundings(sources, now);
  const open = sources.tasks.filter(isOpen);
  return { ...sources, ...scene, open: open.map((task) => ({ task, stuck: whyStuck(task, scene) })) };
}

export function isDismissible({ actions }: Need): boolean {
  return actions.some(
    ({ page }) => page !== null && typeof page === "object" && "command" in page && page.command === "dismiss",
  );
}

/** Every card on a board asks about the same tasks, so they share one index. */
const indexes = new WeakMap<Sources["tasks"], Map<string, TaskCard>>();

function indexByName(tasks: Sources["tasks"]): Map<string, TaskCard> {
  const index = indexes.get(tasks) ?? new Map(tasks.map((task) => [task.name, task]));
  indexes.set(tasks, index);
  return index;
}

function sinceMs({ since }: Need): number {
  return Date.parse(since ?? "") || 0;
}

function toNeed({ kind, key, reason, detail, since, task, actions, approval, verdict, dismiss }: NeedDraft): Need {
  const id = hashValue([kind, ...key]).slice(0, 8);
  return {
    id,
    kind,
    reason: oneLine(reason),
    detail: detail ? clipped(oneLine(detail), DETAIL_LENGTH) : null,
    since,
    task: task ? { id: task.id, name: task.name } : null,
    actions: dismiss ? [...actions, running(dismiss, { command: "dismiss", input: { ids: [id] } }, id)] : actions,
    ...(approval && { approval }),
    ...(verdict && { verdict }),
  };
}
