import colors from "picocolors";
import * as z from "zod";
import { formatAge } from "@/lib/base/age";
import { Refusal } from "@/lib/base/refusal";
import { clipped } from "@/lib/base/words";
import type { Evidence } from "@/lib/evidence/evidence";
import type { Approval } from "@/lib/guard/approvals/approval";
import { approvalDetails } from "@/lib/guard/approvals/words";
import { listSeats } from "@/lib/seats/list-seats";
import { getAcceptance, isOver, latestClaim } from "@/lib/tasks/acceptance";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskLink } from "@/lib/tasks/workspace";
import { tasksInPlay } from "@/lib/views/needs/in-play";
import { gatherFacts, isDismissible, listNeeds } from "@/lib/views/needs/needs";
import { NEED_KINDS, type Need, type Sources } from "@/lib/views/needs/rules/need";
import { listUnrevisedItems } from "@/lib/views/needs/rules/open-items";
import { toUnrevisedCard } from "@/lib/views/tasks/card";
import type { Stuck } from "@/lib/views/tasks/views";
import { indented, paragraphs, quoted, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { readArrivals } from "@/server/sharing/arrivals";
import type { Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/store/team-lock";
import { defineCommand } from "./define";
import { readFates } from "./fates";

interface Status {
  /** When the ages were counted. */
  at: string;
  count: number;
  /** Most urgent first. */
  needs: Need[];
  /** How many open tasks each stage holds. */
  open: Record<"inbox" | "active" | "review", number>;
  stuck: (TaskLink & Stuck & { title: string })[];
}

export const statusCommands = {
  status: defineCommand({
    summary: "Show what needs you, each with the command that clears it, and why tasks are stuck",
    details: [
      "The most urgent kind comes first, then the most doubted claim, then what has waited longest. A stuck task's " +
        "reason follows what it waits for to the root cause, and only the task at the root is listed.",
    ],
    example: "holdpoint status",
    section: "see",
    access: "anyone",
    writes: false,
    reads: tasksInPlay,
    input: z.strictObject({}),
    async run(_input, context): Promise<Status> {
      const { project, now } = context;
      const inPlay = tasksInPlay(project.workspace).map((task) => gatherTaskFacts(task, project.workspace));
      const only = inPlay.map(({ task }) => task.name);
      const fates = context.session.watched ? Promise.resolve() : readFates(context, { only });
      const [evidence] = await Promise.all([evidenceOfClaims(inPlay, fates, context), fates]);
      const sources = await gatherSources(project, inPlay, evidence);
      const { open } = gatherFacts(sources, now.getTime());
      const needs = listNeeds(sources, now.getTime());
      const total = (stage: string): number => open.filter(({ task }) => task.stage === stage).length;
      return {
        at: now.toISOString(),
        count: needs.length,
        needs,
        open: { inbox: total("inbox"), active: total("active"), review: total("review") },
        stuck: open.flatMap(({ task: { id, name, title }, stuck }) => (stuck ? [{ id, name, title, ...stuck }] : [])),
      };
    },
    text: renderStatus,
  }),

  dismiss: defineCommand({
    summary: "Take lines off Needs you, such as an override that you have seen. Nothing else changes",
    details: [
      "It covers one occasion: an agent that goes quiet again makes a new line. Approvals, requests, seat " +
        "conflicts, escalations and done reports must be answered instead.",
    ],
    example: "holdpoint dismiss 3f9c2a1b",
    section: "decide",
    access: "admin",
    writes: true,
    input: z.strictObject({
      ids: z.array(z.string().trim().toLowerCase().max(64)).min(1).max(1000).describe("from `holdpoint status`"),
    }),
    positional: ["ids"],
    async run({ ids }, context): Promise<Need[]> {
      const { project, workspace, now } = context;
      const inPlay = tasksInPlay(workspace).map((task) => gatherTaskFacts(task, workspace));
      const needs = listNeeds(await gatherSources(project, inPlay), now.getTime());
      const chosen = [...new Set(ids)].map((id) => {
        const need = needs.find((other) => other.id === id);
        if (!need) throw new Refusal("not_found", `Needs you has no line "${id}" now. See \`holdpoint status\`.`);
        if (isDismissible(need)) return need;
        const ways = need.actions.map(({ line }) => `\`${line}\``).join(", ");
        throw new Refusal("usage", `Line ${id} stays until it is answered. Use ${ways}.`);
      });
      context.commit(chosen.map(({ id, reason }) => ({ type: "need_dismissed", need: id, text: reason })));
      return chosen;
    },
    text: (needs) => needs.map(({ reason }) => `Dismissed: ${reason}`).join("\n"),
  }),
};

/** Asking git is the slow part, and only a task that may await a judgment shows the answer. */
async function evidenceOfClaims(
  tasks: TaskFacts[],
  fates: Promise<void>,
  { observer, workspace, project }: Context,
): Promise<Map<TaskFacts, Evidence>> {
  const isThrownAway = async ({ origin, task }: TaskFacts): Promise<boolean> => {
    const fate = origin === "session" && (await fates.then(() => project.fates?.get(task.name)));
    return fate === "discarded" || fate === "reverted";
  };
  const evidence = new Map<TaskFacts, Evidence>();
  for (const taskFacts of tasks) {
    if (mayAwaitJudgment(taskFacts) && !(await isThrownAway(taskFacts)))
      evidence.set(taskFacts, await observer.evidence(taskFacts, workspace));
  }
  return evidence;
}

function mayAwaitJudgment(taskFacts: TaskFacts): boolean {
  const { stage } = taskFacts.task;
  if (getAcceptance(taskFacts).acceptance === "escalated") return true;
  return !isOver(taskFacts) && (stage === "review" || (stage === "active" && latestClaim(taskFacts) !== null));
}

async function gatherSources(
  project: Project,
  tasks: TaskFacts[],
  evidence?: Map<TaskFacts, Evidence>,
): Promise<Sources> {
  const arrivals = await readArrivals(project);
  const { workspace, root } = project;
  const cards = tasks.map((taskFacts) => toUnrevisedCard(taskFacts, evidence?.get(taskFacts) ?? null, workspace));
  return {
    tasks: cards,
    seats: listSeats(workspace),
    problems: workspace.faults,
    openItems: listUnrevisedItems(workspace, isTeamRunning(root), arrivals),
  };
}

/** The whole action, however long, and what ADMIN should know about it. */
function renderQuestion(approval: Approval): string {
  const action = [approval.line, approval.diff].filter(Boolean).join("\n").replace(/^/gm, "│ ");
  return `${action}\n${table(approvalDetails(approval))}`;
}

function renderStatus({ at, count, needs, open, stuck }: Status): string {
  const listed = new Set(needs.map(({ task }) => task?.name));
  const others = stuck.filter(({ name }) => !listed.has(name));
  return paragraphs(
    colors.bold(count > 0 ? `Needs you: ${count}` : "Nothing needs you."),
    ...needs.map((need) => renderNeed(need, Date.parse(at))),
    others.length > 0 &&
      table(
        others.map(({ id, title, text }) => [id, clipped(title, 40), text]),
        ["STUCK", "TITLE", "WHY"],
      ),
    colors.dim(`Open tasks: ${open.inbox} in inbox, ${open.active} active, ${open.review} in review`),
  );
}

function renderNeed({ kind, reason, detail, since, actions, approval }: Need, now: number): string {
  const head = [colors.yellow(NEED_KINDS[kind]), colors.dim(formatAge(since, now)), reason].join("  ");
  const ways = table(actions.map(({ label, line }) => [colors.dim(label), line]));
  if (approval) return `${head}\n${indented(`${renderQuestion(approval)}\n${ways}`)}`;
  return `${head}\n${indented(detail ? `${quoted(clipped(detail, 160))}\n${ways}` : ways)}`;
}
