import colors from "picocolors";
import { formatDuration } from "@/lib/base/duration";
import { clipped, code } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import type { Limits } from "@/lib/settings/team";
import { describeHold, type Hold } from "@/lib/team/plan";
import { STARTER_SETTINGS, type TeamSeat, type TeamStatus } from "@/lib/team/status";
import { limitsLine, turnCount, turnEnding } from "@/lib/team/words";
import { indented, localTime, paragraphs, quoted, table, wrapped } from "./layout";
import type { Renderers } from "./renderer";

const MAX_QUEUED = 10;

export const teamRenderers: Renderers<`team ${"status" | "pause" | "resume" | "retry"}`> = {
  "team status": { text: renderTeam },
  "team pause": {
    text: ({ seat }) => `${seat} starts no more turns until ${code(`holdpoint team resume ${seat}`)}.`,
  },
  "team resume": { text: ({ seat }) => `${seat} may take turns again.` },
  "team retry": {
    text: ({ lifted }) => lifted.map(({ seat, task }) => `${seat} may try ${task.id} again.`).join("\n"),
  },
};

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
