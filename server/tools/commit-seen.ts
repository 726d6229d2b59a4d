import type { ShellEvent } from "@/lib/activity/event";
import { commandsIn, gitSubcommand } from "@/lib/shell/line";
import { git } from "@/server/git/run";

/** How long a command is taken to have run, where its tool does not say. */
const ASSUMED_DURATION_MS = 5000;

/** The commit that a `git commit` which has just succeeded made. A neighbour's commit must not be taken for it. */
export async function commitMadeBy(
  { command, exit, output, durationMs }: ShellEvent,
  folder: string,
): Promise<string | undefined> {
  const commits = commandsIn(command).some(({ words }) => gitSubcommand(words) === "commit");
  if (!commits || exit.kind !== "code" || exit.code !== 0 || /nothing (added )?to commit/.test(output ?? ""))
    return undefined;
  const printed = [...(output ?? "").matchAll(/^\[[^\]\n]* ([0-9a-f]{7,})\] /gm)].at(-1)?.[1];
  const found = await git(folder, ["log", "-1", "--format=%H %ct", printed ?? "HEAD", "--"]).catch(() => "");
  const [hash, committedAt] = found.trim().split(" ");
  const started = Math.floor((Date.now() - (durationMs ?? ASSUMED_DURATION_MS)) / 1000) - 1;
  return Number(committedAt) >= started ? hash : undefined;
}
