import { shellWord } from "@/lib/base/words";
import type { Rewiring } from "@/lib/commands/connections";
import type { ParsedInputOf } from "@/lib/commands/table";
import { filterEntries } from "@/lib/ledger/entry";
import type { Connection } from "@/lib/tools/connection";
import type { Context } from "@/server/context/context";
import { planSettingsEdit } from "@/server/context/edit-settings";
import { hashFiles } from "@/server/git/working-files";
import { withSetting } from "@/server/store/edit-settings-text";
import { relativePath } from "@/server/system/paths";
import { CONNECTORS, thisProgram } from "@/server/tools/connect/connectors";
import { applyEdits, planEdits } from "@/server/tools/connect/edits";
import { connectionsIn } from "@/server/tools/connect/status";
import type { Handlers } from "./define";

export const connectionHandlers: Handlers<"connect" | "disconnect" | "connections"> = {
  async connect(input, context) {
    const turnOn = input.enforce ? planEnforcing(context) : null;
    const rewiring = await rewire(input, "add", context);
    if (!input.dryRun) turnOn?.();
    return { ...rewiring, enforces: turnOn !== null };
  },
  disconnect: (input, context) => rewire(input, "remove", context),
  connections: (_input, context) => listConnections(context),
};

export function listConnections({ project, session, workspace, now }: Context): Connection[] {
  return connectionsIn({ root: project.root, worktree: session.worktree }, workspace, now);
}

/** What turns the guard to `enforce`, or null if it is there. */
function planEnforcing(context: Context): (() => void) | null {
  if (context.workspace.settings.guard === "enforce") return null;
  const note = "Breaches are denied. With `observe` they are only recorded.";
  return planSettingsEdit((text) => withSetting(text, "guard", "enforce", note), context);
}

async function rewire(
  { tool, dryRun }: ParsedInputOf<"disconnect">,
  direction: "add" | "remove",
  context: Context,
): Promise<Rewiring> {
  const connector = CONNECTORS[tool];
  const program = thisProgram();
  const { worktree } = context.session;
  const earlier = filterEntries("connection", context.workspace.ledger.entries).filter(
    (entry) => entry.worktree === worktree,
  );
  const place = { worktree, kept: earlier.flatMap(({ foundBlank }) => foundBlank) };
  const edits = planEdits(connector.files(program), direction, place);
  if (!dryRun && edits.length > 0) {
    applyEdits(edits, place);
    // The hashes tell these changes from those of a task that is under way.
    const paths = edits.map(({ file }) => relativePath(worktree, file));
    const written = Object.fromEntries(await hashFiles(worktree, paths, context.observer.repository !== null));
    const foundBlank = edits.filter(({ wasBlank }) => wasBlank).map(({ path }) => path);
    context.commit([{ type: "connection", tool, connected: direction === "add", worktree, written, foundBlank }]);
  }
  return {
    tool,
    applied: !dryRun,
    changes: edits.map(({ path, action, what }) => ({ path, action, what })),
    program: program.map(shellWord).join(" "),
    todo: direction === "add" ? connector.todo : [],
    enforces: false,
  };
}
