import * as z from "zod";

export const JOB_KINDS = ["work", "answer", "verify", "judge"] as const;

/** How a turn ended. None of them says anything about the work: that is for the evidence and a judge. */
const OUTCOMES = ["progress", "no_progress", "crashed", "timed_out", "stopped"] as const;
export type TurnOutcome = (typeof OUTCOMES)[number];

const seat = z.string();
const task = z.string();
/** The file that holds the turn's output, from the project root. */
const log = z.string().nullish();

export const teamFacts = [
  z.object({ type: z.literal("team_started"), pid: z.number() }),
  z.object({ type: z.literal("team_stopped") }),
  z.object({ type: z.literal("turn_started"), seat, task, job: z.enum(JOB_KINDS), log }),
  z.object({ type: z.literal("turn_ended"), seat, task, outcome: z.enum(OUTCOMES), detail: z.string(), log }),
  z.object({ type: z.literal("limit_reached"), seat, task, limit: z.enum(["turns", "retries"]) }),
  z.object({ type: z.literal("limit_lifted"), seat, task }),
  z.object({ type: z.literal("seat_paused"), seat }),
  z.object({ type: z.literal("seat_resumed"), seat }),
] as const;

export type TeamFact = z.output<(typeof teamFacts)[number]>;
