import type { Preset } from "@/server/tools/shared/coding-tool";
import { SERVER_NAME } from "@/server/tools/shared/connector";
import { SERVER } from "./connector";

export const preset: Preset = {
  args: () => [
    "--print",
    // A seat's worktree lies outside the project, and has no `.mcp.json` until that is committed.
    `--mcp-config=${JSON.stringify({ mcpServers: { [SERVER_NAME]: SERVER } })}`,
    `--allowedTools=Bash,mcp__${SERVER_NAME}`,
    "--permission-mode",
    "acceptEdits",
  ],
};
