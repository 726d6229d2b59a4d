import * as z from "zod";
import { TEAM_TOOLS } from "@/lib/tools/tools";

/** The word of a command that stands for the prompt. Without it, the prompt goes to standard input. */
export const PROMPT_WORD = "{prompt}";

// YAML reads the 20 of `[--max-turns, 20]` as a number.
const word = z.preprocess(
  (given) => (["number", "boolean"].includes(typeof given) ? String(given) : given),
  z.string(),
);
const words = z.array(word, "must be a list of words, such as [node, agent.js], since no shell reads it");

const member = z
  .strictObject({
    tool: z
      .enum(TEAM_TOOLS)
      .optional()
      .describe(`One of ${TEAM_TOOLS.join(", ")}. \`NAME: TOOL\` is short for this`),
    command: words
      .refine(([program]) => program?.trim() && program !== PROMPT_WORD, "must start with a program")
      .optional()
      .describe(
        `In place of a tool, a list: a program and its arguments. The prompt replaces the word ${PROMPT_WORD}, or goes to standard input`,
      ),
    args: words.default([]).describe("A list of more arguments"),
    worktree: z.boolean().default(false).describe("Whether the seat works in a git worktree of its own"),
  })
  .refine(({ tool, command }) => !tool !== !command, "needs either a tool or a command");

const seconds = z.coerce.number().max(86_400);

const limits = z.strictObject({
  turns: z.coerce.number().int().positive().default(10).describe("The most turns that a seat takes on one task"),
  retries: z.coerce
    .number()
    .int()
    .min(0)
    .default(3)
    .describe("Retries in a row after a turn with no report, judgment or request for approval"),
  timeout: seconds.positive().default(1800).describe("Seconds after which a turn is ended"),
  backoff: seconds
    .min(0)
    .default(10)
    .describe("Seconds before the first retry. It doubles each time, up to ten minutes"),
});

const team = z.strictObject({
  seats: z
    .record(
      z.string().trim().toUpperCase(),
      z.preprocess((given) => (typeof given === "string" ? { tool: given } : given), member),
    )
    .default({})
    .describe("What to start for each seat"),
  land: z.boolean().default(false).describe("Whether the team lands its work once it is accepted"),
  limits: limits.prefault({}).describe("Reaching one leaves the task to you, in Needs you"),
});

export const teamSettings = { team: team.optional().describe("The agents that `holdpoint team` starts") };

export type Member = z.output<typeof member>;
export type Limits = z.output<typeof limits>;
type TeamSettings = z.output<typeof team>;

const NO_TEAM = team.parse({});

export function configuredTeam(settings: { team?: TeamSettings }): TeamSettings {
  return settings.team ?? NO_TEAM;
}

/** The same in every run, so that a seat's claims and authorship outlast a restart. */
export function agentFor(seat: string): string {
  return `team-${seat.toLowerCase()}`;
}
