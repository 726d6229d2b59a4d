import type { Command } from "commander";
import type { Session } from "@/server/commands/context";
import { callerOf } from "@/server/agents/caller";
import { Observer } from "@/server/git/observer";
import { locate } from "@/server/store/locate";
import { Project } from "@/server/store/project";

export function withSharedOptions(command: Command, example: string): Command {
  return command
    .option("-C <dir>", "run as if started in this folder")
    .option("--json", "print JSON")
    .addHelpText("after", `\nExample:\n  ${example}`);
}

/** They may stand before or after the command's name. */
export function sharedOptionsOf(command: Command): { folder: string; json: boolean } {
  const { C: folder = ".", json = false } = command.optsWithGlobals<{ C?: string; json?: boolean }>();
  return { folder, json };
}

export function sessionIn(folder: string): Session {
  const { root, worktree } = locate(folder);
  return { project: new Project(root), observer: new Observer(root), caller: callerOf(process.env, "cli"), worktree };
}
