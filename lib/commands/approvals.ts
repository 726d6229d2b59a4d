import * as z from "zod";
import type { Approval } from "@/lib/guard/approvals/approval";
import { returning, textField } from "./define";

export interface Asked {
  /** `not_needed` is for a command that is green or yellow. */
  state: Approval["state"] | "not_needed";
  request: string | null;
  /** The command line that the answer is about, with its secrets masked. */
  line: string;
  expires: string | null;
  /** The answer, and what to do next. */
  text: string;
}

export const approvalCommands = {
  ask: returning<Asked>()({
    summary: "Ask ADMIN to approve a red command before you run it, or learn the answer. Exits 1 unless you may run it",
    example: 'holdpoint ask -m "The fix is reviewed" --wait -- git push origin main',
    access: "seated",
    writes: true,
    long: true,
    input: z.strictObject({
      command: z.array(textField).min(1).max(1000).describe("its words, or the whole shell line as one word"),
      message: z.string().trim().max(2000).optional().describe("why you need it"),
      wait: z.boolean().default(false).describe("wait for the answer"),
      timeout: z.number().min(0).max(3600).default(50).describe("seconds to wait, 50 if left out"),
    }),
    positional: ["command"],
  }),
};
