import colors from "picocolors";
import * as z from "zod";
import { formatDuration } from "@/lib/base/duration";
import { Refusal } from "@/lib/base/refusal";
import { clipped, code } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { configuredTeam, type Limits } from "@/lib/settings/team";
import type { ReachedLimit } from "@/lib/team/limits";
import { describeHold, type Hold, planTeam } from "@/lib/team/plan";
import { getTeamStatus, STARTER_SETTINGS, type TeamSeat, type TeamStatus } from "@/lib/team/status";
import { limitsLine, turnCount, turnEnding } from "@/lib/team/words";
import { indented, localTime, paragraphs, quoted, table, wrapped } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { isTeamRunning } from "@/server/store/team-lock";
import { defineCommand } from "./define";
import { seatField, taskField } from "./fields";

const seatInput = z.strictObject({ seat: seatField.describe("a seat under `team` in holdpoint.yaml") });

const MAX_QUEUED = 10;

export const teamCommands = {
  "team status": defineCommand({
    summary: "Show whether the team is running, and each seat's turn and queue",
    example: "holdpoint team status",
    group: "Start each seat's agent when there is work for it",
    section: "start",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, { workspace, project }) => getTeamStatus(workspace, isTeamRunning(project.root)),
    text: renderTeam,
  }),

  "team pause": defineCommand({
    summary: "Start no more turns for a seat. The one under way may finish",
    example: "holdpoint team pause DEV",
    access: "admin",
    writes: true,
    input: seatInput,
    positional: ["seat"],
    run: ({ seat }, context) => setPaused(seat, true, context),
    text: ({ seat }) => `${seat} starts no more turns until ${code(`holdpoint team resume ${seat}`)}.`,
  }),

  "team resume": defineCommand({
    summary: "Let a paused seat take turns again",
    example: "holdpoint team resume DEV",
    access: "admin",
    writes: true,
    input: seatInput,
    positional: ["seat"],
    run: ({ seat }, context) => setPaused(seat, false, context),
    text: ({ seat }) => `${seat} may take turns again.`,
  }),

  "team retry": defineCommand({
    summary: "Give a task that reached a limit its turns and retries anew",
    example: "holdpoint team retry 19",
    access: "admin",
    writes: true,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    run(input, context): { lifted: Pick<ReachedLimit, "seat" | "task">[] } {
      const { id, name } = context.taskFacts(input.task).task;
      const lifted = planTeam(context.workspace).flatMap(({ seat, queue }) =>
        queue
          .filter(({ task, hold }) => task.name === name && hold?.why === "limit")
          .map(({ task }) => ({ seat, task })),
      );
      if (lifted.length === 0)
        throw new Refusal("not_found", `No limit holds ${id} up. \`holdpoint team status\` shows what it waits for.`);
      context.commit(lifted.map(({ seat }) => ({ type: "limit_lifted", seat, task: name })));
      return { lifted };
    },
    text: ({ lifted }) => lifted.map(({ seat, task }) => `${seat} may try ${task.id} again.`).join("\n"),
  }),
};

function setPaused(seat: string, paused: boolean, context: Context): { seat: string } {
  const { settings, ledger } = context.workspace;
  const seats = Object.keys(configuredTeam(settings).seats);
  if (!seats.includes(seat)) {
    const next = seats.length > 0 ? `It has ${seats.join(", ")}.` : "`holdpoint team status` shows how to set one up.";
    throw new Refusal("not_found", `The team has no seat ${seat}. ${next}`);
  }
  if (ledger.turnLog.paused.has(seat) !== paused)
    context.commit([{ type: paused ? "seat_paused" : "seat_resumed", seat }]);
  return { seat };
}

function renderTeam(status: TeamStatus): string {
  const { seats, limits } = status;
  if (seats.length === 0) {
    return paragraphs(
      "No team is set up. Add this to holdpoint.yaml:",
      STARTER_SETTINGS,
      "Then run `holdpoint config accept` and `holdpoint team`.",
    );
  }
  return paragraphs(
    wrapped(stateLine(status)),
    ...seats.map((seat) => renderSeat(seat, limits)),
    colors.dim(limitsLine(limits)),
  );
}

function stateLine({ state, run }: TeamStatus): string {
  if (state === "running") return run ? `Running since ${localTime(run.since)}, as process ${run.pid}.` : "Running.";
  const how = state === "died" ? ": its last run ended without recording a stop" : "";
  return `Not running${how}. \`holdpoint team\` starts it.`;
}

function renderSeat(
  { seat, command, worktree, paused, heldBy, unseated, current, queue, recent }: TeamSeat,
  limits: Limits,
): string {
  const notes = [
    worktree && "own worktree",
    paused && "paused",
    heldBy && `held by ${heldBy}, so not started`,
    unseated && "vacant until the team is restarted",
  ];
  const rows = queue
    .slice(0, MAX_QUEUED)
    .map(({ kind, task, hold }) => [
      "queued",
      kind,
      shortId(task.id),
      quoted(clipped(task.title, 60)) + (hold ? ` · ${holdLine(hold, task.id)}` : ""),
    ]);
  if (queue.length > MAX_QUEUED) rows.push(["", "", "", `and ${queue.length - MAX_QUEUED} more`]);
  if (current) {
    const { job, task, startedAt } = current;
    const progress = `${turnCount(current, limits)} · for ${formatDuration(Date.now() - Date.parse(startedAt))}`;
    rows.unshift(["now", job, shortId(task.id), `${quoted(clipped(task.title, 60))} · ${progress}`]);
  }
  for (const { job, task, number, end } of recent)
    if (end) rows.push(["earlier", job, shortId(task.id), `turn ${number} ${turnEnding(end)}`]);
  return [
    [`${colors.bold(seat)}  ${command}`, ...notes.filter(Boolean)].join(" · "),
    rows.length > 0
      ? table(
          rows.map((row) => ["", ...row]),
          undefined,
          { overflow: "wrap" },
        )
      : indented("Nothing to do."),
  ].join("\n");
}

function holdLine(hold: Hold, task: string): string {
  if (hold.why === "backoff") return `Next try from ${localTime(hold.until)}`;
  return describeHold(hold) + (hold.why === "limit" ? `: ${code(`holdpoint team retry ${task}`)}` : "");
}
