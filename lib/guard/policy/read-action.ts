import type { Action, Folders, Reading } from "@/lib/activity/action";
import { code } from "@/lib/base/words";
import type { PolicySettings } from "@/lib/settings/guard";
import { resolved } from "@/lib/shell/paths";
import { mark } from "./built-in";
import { listTargets } from "./effects";
import { readShell } from "./read-shell";
import { NO_DISK, Tally } from "./tally";
import { pathsIn, ruleOfTool } from "./tools";

/** What an action is, whoever takes it. It runs in every hook call, so nothing heavy may be imported here. */
export function readAction(action: Action, given: Folders, settings: PolicySettings, disk = NO_DISK): Reading {
  const { worktree, cwd, home } = given;
  const folders = {
    ...given,
    worktree: resolved("/", worktree),
    cwd: resolved(worktree, cwd),
    home: resolved("/", home),
  };
  const absolute = (path: string): string =>
    resolved(
      folders.cwd,
      path.replace(/^~(?=\/|$)/, () => folders.home),
    );
  const tally = new Tally(folders, settings, disk);
  switch (action.kind) {
    case "shell":
      return readShell(action.command, tally);
    case "read":
      tally.touch({ reads: action.paths.map(absolute) });
      return tally.reading();
    case "edit": {
      const writes = action.writes.map(({ path, how }) => ({ path: absolute(path), how }));
      tally.touch({ writes, targets: listTargets(writes, folders) });
      return writes.length > 0 ? tally.reading() : tally.reading(mark("edit"));
    }
    case "tool": {
      const rule = ruleOfTool(action.name);
      const ruled = tally.operator.tool(action.name);
      tally.note(ruled ?? mark(rule, rule === "holdpoint" || rule === "own_tool" ? undefined : code(action.name)));
      if (rule === "publish") tally.duties.add("publishing");
      if (rule === "own_tool" || rule === "read") tally.touch({ reads: pathsIn(action.input).map(absolute) }, ruled);
      if (rule !== "holdpoint") tally.findAddresses(action.input);
      return tally.reading();
    }
  }
}
