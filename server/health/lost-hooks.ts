import fs from "node:fs";
import type { Ledger } from "@/lib/ledger/ledger";
import { TOOL_NAMES, TOOLS } from "@/lib/tools/tools";
import type { HealthFinding, Repair } from "@/lib/views/health/finding";
import { CONNECTORS, thisProgram } from "@/server/tools/connect/connectors";
import { applyEdits, planEdits } from "@/server/tools/connect/edits";
import { holdsHooks } from "@/server/tools/connect/status";
import { installLauncher } from "@/server/tools/shared/launcher";

/** The tools that were connected and never disconnected, but whose settings no longer hold any hook of ours. */
function unhooked(ledger: Ledger) {
  const entries = ledger.ofType("connection");
  const latest = new Map(entries.map((entry) => [`${entry.tool} ${entry.worktree}`, entry]));
  return [...latest.values()].flatMap(({ tool: name, connected, worktree }) => {
    const tool = TOOLS.find((each) => each === name);
    if (!tool || !connected || !fs.existsSync(worktree)) return [];
    const files = CONNECTORS[tool].files(thisProgram());
    try {
      const lacking = planEdits(files, "add", { worktree });
      const gone =
        !holdsHooks(files, worktree) && files.find(({ parts }) => parts.some(({ kind }) => kind === "hooks"));
      return gone ? [{ tool, worktree, path: gone.path, lacking }] : [];
    } catch {
      // The table of connections reports a file that cannot be read.
      return [];
    }
  });
}

export function lostHookFindings(ledger: Ledger): HealthFinding[] {
  return unhooked(ledger).map(({ tool, worktree, path }) => ({
    code: "lost",
    path,
    cause: `The hooks of ${TOOL_NAMES[tool]} are gone from ${worktree}, so the guard does not see its agents`,
    remedy: `\`holdpoint doctor --repair\` puts them back. If that was on purpose, run \`holdpoint disconnect ${tool}\`.`,
    repairable: true,
  }));
}

export function restoreHooks(ledger: Ledger): Repair[] {
  return unhooked(ledger).map(({ tool, worktree, path, lacking }) => {
    installLauncher(thisProgram());
    applyEdits(lacking, { worktree });
    return { path, did: `Put the hooks of ${TOOL_NAMES[tool]} back` };
  });
}
