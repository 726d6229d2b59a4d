import * as z from "zod";
import type { Todo } from "@/lib/judgments/todo";
import { returning } from "./define";

export const waitCommands = {
  wait: returning<{ errands: Todo[] }>()({
    summary: "Wait for your next task, a judgment of your work or, as a judge, a claim. Exits 1 if the time runs out",
    example: "holdpoint wait --timeout 300",
    access: "seated",
    writes: true,
    long: true,
    input: z.strictObject({
      // Several coding tools give up on a call after 60 seconds.
      timeout: z.number().min(0).max(3600).default(50).describe("seconds to wait, 50 if left out"),
    }),
  }),
};
