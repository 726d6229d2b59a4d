import type { Connection, Rewiring } from "@/lib/commands/connections";
import type { ParsedInputOf } from "@/lib/commands/table";
import { shellWord } from "@/lib/text/words";
import { CONNECTORS, thisProgram } from "@/server/agents/connect/connectors";
import { applyEdits, planEdits } from "@/server/agents/connect/edits";
import { connectionsIn } from "@/server/agents/connect/status";
import type { Context, Handlers } from "./context";

export const connectionHandlers: Handlers<"connect" | "disconnect" | "connections"> = {
  connect: (input, context) => rewire(input, "add", context),
  disconnect: (input, context) => rewire(input, "remove", context),
  connections: (_input, context) => connectionsOf(context),
};

export function connectionsOf({ project, session, workspace, now }: Context): Connection[] {
  return connectionsIn({ root: project.root, worktree: session.worktree }, workspace, now);
}

function rewire({ tool, dryRun }: ParsedInputOf<"connect">, direction: "add" | "remove", context: Context): Rewiring {
  const connector = CONNECTORS[tool];
  const program = thisProgram();
  const place = { root: context.project.root, worktree: context.session.worktree };
  const edits = planEdits(connector.files(program), direction, place);
  if (!dryRun) applyEdits(edits, place);
  return {
    tool,
    applied: !dryRun,
    changes: edits.map(({ path, action, what }) => ({ path, action, what })),
    program: program.map(shellWord).join(" "),
    todo: direction === "add" ? connector.todo : [],
  };
}
