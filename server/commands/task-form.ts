import * as z from "zod";
import type { Contract } from "@/lib/evidence/change/contract";
import { defaultChecks } from "@/lib/settings/settings";
import { completions } from "@/lib/views/search/paths";
import { listWorktree } from "@/server/git/working-files";
import { defineCommand } from "./define";

/** What the form for a new task starts from. */
export interface TaskDefaults {
  contract: Contract;
  /** Every check that a contract may name. */
  checks: { name: string; run: string }[];
}

const MAX_COMPLETIONS = 7;

/** What the page asks for while a task is written. */
export const taskFormCommands = {
  "search paths": defineCommand({
    summary: "Complete a path from the repository's files",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ typed: z.string().max(500) }),
    run: async ({ typed }, { observer, session }): Promise<string[]> =>
      observer.repository ? completions(await listWorktree(session.worktree), typed, MAX_COMPLETIONS) : [],
    text: (paths) => paths.join("\n"),
  }),

  "task defaults": defineCommand({
    summary: "Give the contract that a new task starts with",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
    run(_input, { workspace: { settings }, observer }): TaskDefaults {
      const { commit, untouched, verify_by } = settings.contract;
      const hasGit = observer.repository !== null;
      return {
        contract: { commit: commit && hasGit, files: [], untouched, checks: defaultChecks(settings), verify_by },
        checks: Object.entries(settings.checks).map(([name, { run }]) => ({ name, run })),
      };
    },
    text: (defaults) => JSON.stringify(defaults),
  }),
};
