import * as z from "zod";
import type { ReachedLimit } from "@/lib/team/limits";
import type { TeamStatus } from "@/lib/team/status";
import { returning, seatField, taskField } from "./define";

const seatInput = z.strictObject({ seat: seatField.describe("a seat under `team` in holdpoint.yaml") });

export const teamCommands = {
  "team status": returning<TeamStatus>()({
    summary: "Show whether the team is running, and each seat's turn and queue",
    example: "holdpoint team status",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  "team pause": returning<{ seat: string }>()({
    summary: "Start no more turns for a seat. The one under way may finish",
    example: "holdpoint team pause DEV",
    access: "admin",
    writes: true,
    input: seatInput,
    positional: ["seat"],
  }),
  "team resume": returning<{ seat: string }>()({
    summary: "Let a paused seat take turns again",
    example: "holdpoint team resume DEV",
    access: "admin",
    writes: true,
    input: seatInput,
    positional: ["seat"],
  }),
  "team retry": returning<{ lifted: Pick<ReachedLimit, "seat" | "task">[] }>()({
    summary: "Give a task that reached a limit its turns and retries anew",
    example: "holdpoint team retry 19",
    access: "admin",
    writes: true,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
  }),
};
