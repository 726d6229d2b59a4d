import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PROGRAM, type Sandbox } from "./sandbox";

/** A real MCP client with a `holdpoint mcp` of its own, as a coding tool starts it. */
export async function connect(project: Sandbox, { name = "test", env = {}, meta = {} }) {
  const client = new Client({ name, version: "1" });
  const options = { command: process.execPath, args: [PROGRAM, "mcp"], cwd: project.root };
  await client.connect(new StdioClientTransport({ ...options, env: { ...project.env, ...env } }));
  project.defer(() => client.close());
  const call = async (tool: string, input = {}) => {
    const { structuredContent } = await client.callTool({ name: tool, arguments: input, _meta: meta });
    return structuredContent;
  };
  return Object.assign(call, { client });
}

export const connectAs = (project: Sandbox, agent: string) => connect(project, { env: { HOLDPOINT_AGENT: agent } });
