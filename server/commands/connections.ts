import colors from "picocolors";
import * as z from "zod";
import { errorMessage, shellWord } from "@/lib/base/words";
import type { Connection } from "@/lib/tools/connection";
import { EXAMPLE_TOOL, type Tool, TOOL_NAMES, TOOLS } from "@/lib/tools/tools";
import { renderConnections } from "@/server/commands/text/connections";
import { paragraphs, table, wrapped } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { planSettingsEdit } from "@/server/context/edit-settings";
import { hashFiles } from "@/server/git/working-files";
import { withSetting } from "@/server/store/edit-settings-text";
import { relativePath } from "@/server/system/paths";
import { CONNECTORS, thisProgram } from "@/server/tools/connect/connectors";
import { applyEdits, type ConfigChange, planEdits } from "@/server/tools/connect/edits";
import { connectionsIn } from "@/server/tools/connect/status";
import { filesForWorktrees, otherWorktrees, rewireGit, rewireWorktree } from "@/server/tools/connect/worktrees";
import { installLauncher, launcherFile } from "@/server/tools/shared/launcher";
import { defineCommand } from "./define";

interface ConnectionChange {
  tool: Tool;
  /** False for a dry run. */
  applied: boolean;
  /** Empty when everything was as asked. */
  changes: ConfigChange[];
  /** The command line that the hooks and the MCP server start with. */
  program: string;
  /** What the person must still do. */
  todo: string[];
  /** The guard is turned from `observe` to `enforce`. */
  enforces: boolean;
}

const connecting = {
  access: "admin",
  writes: true,
  input: z.strictObject({
    tool: z.string().trim().toLowerCase().pipe(z.enum(TOOLS)).describe(TOOLS.join(", ")),
    yes: z.boolean().default(false).describe("do not ask first"),
    dryRun: z.boolean().default(false).describe("only show what would change"),
  }),
  positional: ["tool"],
} as const;

export const connectionCommands = {
  connect: defineCommand({
    ...connecting,
    input: connecting.input.extend({
      enforce: z.boolean().default(false).describe("have the guard deny breaches, not only record them, for all tools"),
    }),
    summary: "Add Holdpoint's hooks, MCP server and instructions to a coding tool's settings for this project",
    details: [
      "It keeps your other keys, comments and line ends, and grants no permission. If one file is broken or links " +
        "out of the project, it changes none. The hooks start ~/.local/share/holdpoint/bin/holdpoint, or else the " +
        "holdpoint on the PATH. To leave time for checks, the stop hook may take 15 minutes and an MCP call an hour " +
        "(Cursor has no setting for that).",
      "It covers every worktree, and new ones through git's post-checkout hook. Under core.hooksPath that takes " +
        "git 2.54; with an older git, commit the tool's settings or start it with `holdpoint launch`.",
      "What it writes is no part of a task's change. No edit of those files makes a check stale, so run a check " +
        "that reads them again yourself.",
    ],
    example: `holdpoint connect ${EXAMPLE_TOOL.id}`,
    section: "start",
    async run(input, context): Promise<ConnectionChange> {
      const turnOn = input.enforce ? planEnforcing(context) : null;
      const change = await rewire(input, "add", context);
      if (!input.dryRun) turnOn?.();
      return { ...change, enforces: turnOn !== null };
    },
    text: renderConnected,
  }),

  disconnect: defineCommand({
    ...connecting,
    summary: "Take out what connect added",
    example: `holdpoint disconnect ${EXAMPLE_TOOL.id}`,
    section: "maintain",
    run: (input, context) => rewire(input, "remove", context),
    text: renderDisconnected,
  }),

  connections: defineCommand({
    summary: "Show which coding tools are connected, and whether their events arrive",
    example: "holdpoint connections",
    section: "maintain",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, context) => listConnections(context),
    text: renderConnections,
  }),
};

export function listConnections({ project, workspace, now }: Context): Connection[] {
  return connectionsIn(project.root, workspace, now);
}

/** What turns the guard to `enforce`, or null if it is there. */
function planEnforcing(context: Context): (() => void) | null {
  if (context.workspace.settings.guard === "enforce") return null;
  const note = "Breaches are denied. With `observe` they are only recorded.";
  return planSettingsEdit((text) => withSetting(text, "guard", "enforce", note), context);
}

async function rewire(
  { tool, dryRun }: z.output<typeof connecting.input>,
  direction: "add" | "remove",
  context: Context,
): Promise<ConnectionChange> {
  const connector = CONNECTORS[tool];
  const program = thisProgram();
  const { root } = context.project;
  const connections = context.workspace.ledger.ofType("connection");
  const others = otherWorktrees(root);
  // Release 0.1.0 connected each worktree by itself.
  const connected = others.filter(
    (folder) => connections.findLast((entry) => entry.tool === tool && entry.worktree === folder)?.connected,
  );
  const plans = [root, ...connected].map((worktree) => {
    const earlier = connections.filter((entry) => entry.worktree === worktree);
    const place = { worktree, kept: earlier.flatMap(({ foundBlank }) => foundBlank) };
    const way = worktree === root ? direction : "remove";
    // Hooks that something else removed are still disconnected, so that no repair puts them back.
    const ends = way === "remove" && earlier.findLast((entry) => entry.tool === tool)?.connected;
    return { place, way, ends, edits: planEdits(connector.files(program), way, place) };
  });
  const todo = direction === "add" ? [...connector.todo] : [];
  if (!dryRun) {
    if (direction === "add") installLauncher(program);
    for (const { place, way, ends, edits } of plans) {
      if (edits.length === 0 && !ends) continue;
      const { worktree } = place;
      applyEdits(edits, place);
      // The hashes tell these changes from those of a task that is under way.
      const paths = edits.map(({ file }) => relativePath(worktree, file));
      const written = Object.fromEntries(await hashFiles(worktree, paths, context.observer.repository !== null));
      const foundBlank = edits.filter(({ wasBlank }) => wasBlank).map(({ path }) => path);
      context.commit([{ type: "connection", tool, connected: way === "add", worktree, written, foundBlank }]);
    }
    await rewireGit(connector, direction, root);
    for (const worktree of others) {
      await rewireWorktree(filesForWorktrees(connector, root), direction, worktree).catch((error: unknown) =>
        todo.push(`In ${worktree}: ${errorMessage(error)}`),
      );
    }
  }
  const edits = plans[0]?.edits ?? [];
  return {
    tool,
    applied: !dryRun,
    changes: edits.map(({ path, action, what }) => ({ path, action, what })),
    program: program.map(shellWord).join(" "),
    todo,
    enforces: false,
  };
}

function renderConnected(change: ConnectionChange): string {
  const { tool, applied, changes } = change;
  const name = TOOL_NAMES[tool];
  return paragraphs(
    changes.length === 0
      ? `${name} is already connected.`
      : `${applied ? `Connected ${name}:` : `Connecting ${name} will:`}\n${renderChanges(change)}`,
    changes.length > 0 &&
      colors.dim(
        `This covers every worktree, and a git hook puts the hooks back after a stash or a checkout.\nThe files name no path of this machine. They start:\n  ${launcherFile()}`,
      ),
    change.enforces &&
      wrapped(
        `The guard ${applied ? "now denies" : "will deny"} breaches, for every connected tool (\`guard: enforce\` in holdpoint.yaml).`,
      ),
    applied && renderTodo(change),
  );
}

export function renderTodo({ todo }: ConnectionChange): string {
  const steps = [...todo, "Run `holdpoint doctor` to see whether its events arrive."];
  return `Still to do:\n${steps.map((step, index) => `  ${index + 1}. ${step}`).join("\n")}`;
}

function renderDisconnected(change: ConnectionChange): string {
  const name = TOOL_NAMES[change.tool];
  if (change.changes.length === 0) return `${name} is not connected.`;
  return `${change.applied ? `Disconnected ${name}:` : `Disconnecting ${name} will:`}\n${renderChanges(change)}`;
}

function renderChanges({ changes, applied }: ConnectionChange): string {
  return table(
    changes.map(({ path, action, what }) => [`  ${action}${applied ? "d" : ""}`, path, colors.dim(what.join(" and "))]),
  );
}
