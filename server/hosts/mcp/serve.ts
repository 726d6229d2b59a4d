import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  ToolSchema,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { isReservedName } from "@/lib/base/actor";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { listNews } from "@/lib/judgments/todo";
import { resolveActor } from "@/lib/seats/access";
import { version } from "@/package.json";
import { runCommand } from "@/server/commands/run";
import { type CommandName, getCommand, type ResultOf } from "@/server/commands/table";
import type { Session } from "@/server/context/context";
import { sessionIn } from "@/server/context/session";
import { locate } from "@/server/store/locate";
import { hasNews } from "@/server/store/news-flags";
import { inert } from "@/server/system/terminal";
import { record } from "@/server/tools/record";
import { detectMcpCaller } from "./caller";
import { callersFolder } from "./folder";
import { SERVED_TOOLS } from "./tools";

const INSTRUCTIONS =
  "Holdpoint is this project's task board. Call whoami first: only the person gives seats. " +
  "Claim a task, do it, commit, run check, then report. A report is a claim; the evidence decides nothing by itself, " +
  "and only PM or the person judges. If you cannot finish, report with status blocked.";

/** Serves one coding tool on standard input and output, until it goes away. */
export async function serveMcp(folder: string): Promise<void> {
  const mcp = new McpServer(
    { name: "holdpoint", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const { server } = mcp;
  // Kept between calls, so that each reads only what has changed.
  const { project } = sessionIn(folder);

  // The command table validates, so that bad input is refused here in the same words as everywhere.
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...SERVED_TOOLS].map(([name, { description, input, readOnly }]) => {
      const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
      const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
      return ToolSchema.parse({ name, description, inputSchema, annotations });
    }),
  }));
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params }, { signal, sendNotification }): Promise<CallToolResult> => {
      try {
        const tool = SERVED_TOOLS.get(params.name);
        if (!tool)
          throw new Refusal("usage", `There is no such tool. Use one of: ${[...SERVED_TOOLS.keys()].join(", ")}.`);
        const caller = detectMcpCaller(process.env, server.getClientVersion()?.name ?? "", params._meta ?? {});
        const progressToken = params._meta?.progressToken;
        let steps = 0;
        const onProgress = (message: string): void => {
          if (progressToken === undefined) return;
          const progress = { progressToken, progress: ++steps, message };
          // A client that has gone away needs no news.
          sendNotification({ method: "notifications/progress", params: progress }).catch(() => {});
        };
        const started = sessionIn(folder, caller);
        const moved = await callersFolder(started.caller, params._meta ?? {}, project);
        const here = moved && locate(moved).root === project.root ? sessionIn(moved, caller) : started;
        const session = { ...here, project, signal, onProgress };
        const { command, input } = tool.route(params.arguments ?? {});
        return await call(command, input, session).finally(() => introduce(session));
      } catch (thrown) {
        const error = toRefusal(thrown);
        return { isError: true, content: [{ type: "text", text: error.message }], structuredContent: { error } };
      }
    },
  );

  await mcp.connect(new StdioServerTransport());
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Closing cancels the calls under way, so that a running check ends its processes.
  await mcp.close();
}

async function call<Name extends CommandName>(
  command: Name,
  input: unknown,
  session: Session,
): Promise<CallToolResult> {
  const { text, mcp } = getCommand(command);
  const result: ResultOf<Name> = await runCommand(command, input, session);
  const { workspace, root } = session.project;
  const actor = resolveActor(session.caller, workspace);
  // A tool may show its model only one of the two forms.
  const news = hasNews(root, actor.agent) ? listNews(actor, workspace).map((todo) => todo.text) : [];
  const fields: object = Array.isArray(result) ? { [mcp?.listKey ?? "items"]: result } : { ...result };
  return {
    content: [{ type: "text", text: stripVTControlCharacters([text(inert(result), {}), ...news].join("\n\n")) }],
    structuredContent: news.length > 0 ? { ...fields, news } : { ...fields },
  };
}

/** An agent whose tool has no hooks appears at its first call, so that ADMIN can seat it. */
async function introduce({ project, caller, worktree, cwd }: Session): Promise<void> {
  const { workspace, info, root } = project;
  const { agent } = resolveActor(caller, workspace);
  if (!info.format || info.readOnly || isReservedName(agent) || workspace.activity.by(agent).length > 0) return;
  const tool = (caller.kind === "agent" && caller.tool) || undefined;
  await record({ kind: "session_start", id: "mcp-start", tool }, agent, { root, worktree, cwd });
}
