import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError, type TomlTable } from "smol-toml";
import { withBlock, withoutBlock } from "@/lib/base/blocks";
import { isFields } from "@/lib/base/fields";
import { type Part, type Program, SERVER_NAME } from "./connector";
import { valueAt, withoutValue, withValue } from "./json-text";
import { LAUNCHER_FIRST } from "./launcher";

const WHAT = `the MCP server "${SERVER_NAME}"`;

/** Our table or one under it, up to its last line that is neither blank nor a comment. */
const OUR_TABLE = new RegExp(
  String.raw`^[ \t]*\[mcp_servers\.["']?${SERVER_NAME}["']?[.\]].*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[^\s#[].*)*`,
  "m",
);

export function serverCommand(...options: string[]): { command: string; args: string[] } {
  return { command: "/bin/sh", args: ["-c", `${LAUNCHER_FIRST}; exec holdpoint "$@"`, "sh", "mcp", ...options] };
}

/** Whether an entry starts this program: through the launcher, or by its paths as release 0.1.0 wrote them. */
function startsServer(entry: unknown, [node, script]: Program): boolean {
  if (!isFields(entry) || !Array.isArray(entry.args)) return false;
  const { command, args } = serverCommand();
  const words: unknown[] = [entry.command, ...(entry.args as unknown[])];
  return [
    [command, ...args],
    [node, script, "mcp"],
  ].some((line) => line.every((word, index) => word === words[index]));
}

/** Keys that the person added to our entry are kept. */
export function jsonServerPart(server: object, program: Program): Part {
  const path = ["mcpServers", SERVER_NAME];
  const set = (text: string, at: string[], value: unknown): string =>
    isFields(value) && isFields(valueAt(text, at))
      ? Object.entries(value).reduce((edited, [key, inner]) => set(edited, [...at, key], inner), text)
      : withValue(text, at, value);
  return {
    kind: "server",
    what: WHAT,
    works: (text) => startsServer(valueAt(text, path), program),
    add: (text) => set(text, path, server),
    remove: (text) => withoutValue(text, path),
  };
}

export function tomlServerPart(server: TomlTable, program: Program): Part {
  const remove = (text: string): string => {
    if (!serverIn(text)) return text;
    for (let found; (found = OUR_TABLE.exec(text));)
      text = withoutBlock(text, found.index, found.index + found[0].length);
    if (serverIn(text)) throw new Error(`mcp_servers.${SERVER_NAME} is not a table with a heading of its own`);
    return text;
  };
  const add = (text: string): string => {
    const known = serverIn(text) ?? {};
    if (Object.entries(server).every(([key, value]) => isDeepStrictEqual(known[key], value))) return text;
    const table = stringify({ mcp_servers: { [SERVER_NAME]: { ...known, ...server } } });
    return withBlock(remove(text), table.trim());
  };
  return {
    kind: "server",
    what: WHAT,
    works: (text) => startsServer(serverIn(text), program),
    add: (text) => checked(add(text)),
    remove,
  };
}

function checked(text: string): string {
  try {
    parse(text);
    return text;
  } catch {
    throw new Error("mcp_servers is written on one line, so no table can be added to it");
  }
}

function serverIn(text: string): Record<string, unknown> | null {
  try {
    const servers = parse(text).mcp_servers;
    const server = isFields(servers) && servers[SERVER_NAME];
    return isFields(server) ? server : null;
  } catch (error) {
    throw error instanceof TomlError ? new Error(`line ${error.line} is not TOML`) : error;
  }
}
