import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { checkoutAround } from "@/server/git/checkout";
import { type Location, workspaceFoldersIn } from "@/server/store/locate";
import { hasCode } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { STATE_FOLDER } from "@/server/system/paths";
import { repositoryCache } from "@/server/system/user-cache";
import type { Preset } from "@/server/tools/shared/coding-tool";
import { type Program, SERVER_NAME } from "@/server/tools/shared/connector";
import { startsHook } from "@/server/tools/shared/hooks";

const PATIENCE_MS = 30_000;

const hookSchema = z.object({
  key: z.string(),
  command: z.string().nullish(),
  currentHash: z.string(),
  enabled: z.boolean(),
});
type Hook = z.output<typeof hookSchema>;

const answerSchema = z.object({
  id: z.literal("hooks"),
  result: z
    .object({ data: z.array(z.object({ hooks: z.array(hookSchema) })) })
    .optional()
    .catch(undefined),
});

export const preset: Preset = { args: execArguments };

/** Keeps Codex's sandbox on, and trusts Holdpoint's hooks by their hashes: its own flag would trust every hook. */
async function execArguments(place: Location, holdpoint: Program): Promise<string[]> {
  const project = checkoutAround(place.cwd)?.mainTop ?? place.root;
  const trust = ["--config", `projects=${tomlTable([[project, "trust_level", "trusted"]])}`];
  const ours = (await listHooks(place.cwd, trust)).filter(({ command }) => startsHook(command, "codex", holdpoint));
  if (ours.length === 0 || ours.some(({ enabled }) => !enabled))
    throw new Refusal(
      "invalid_settings",
      `Codex would not run Holdpoint's hooks. Start it in ${project}, and turn them on in /hooks.`,
    );
  const settings = [
    `hooks.state=${tomlTable(ours.map(({ key, currentHash }) => [key, "trusted_hash", currentHash]))}`,
    `mcp_servers.${SERVER_NAME}.default_tools_approval_mode="approve"`,
    'approval_policy="never"',
  ].flatMap((setting) => ["--config", setting]);
  const folders = writableFolders(place).flatMap((folder) => ["--add-dir", folder]);
  return ["exec", ...trust, ...settings, "--sandbox", "workspace-write", ...folders];
}

/** What a commit, a record and a scratch checkout write to. The sandbox shuts git's folder unless it is named. */
export function writableFolders({ root, cwd }: Location): string[] {
  const state = [...workspaceFoldersIn(root), STATE_FOLDER].map((folder) => path.join(root, folder));
  const checkout = checkoutAround(cwd);
  if (!checkout) return state;
  const { gitDir, commonDir } = checkout;
  const shared = gitDir === commonDir ? [] : ["objects", "refs", "logs"];
  return [...state, gitDir, ...shared.map((folder) => path.join(commonDir, folder)), repositoryCache(commonDir)];
}

/** Inline TOML, because Codex splits an option's name at every dot, even in a path. */
function tomlTable(rows: [name: string, key: string, value: string][]): string {
  return `{${rows.map(([name, key, value]) => `${JSON.stringify(name)}={${key}=${JSON.stringify(value)}}`).join(",")}}`;
}

function listHooks(cwd: string, options: string[]): Promise<Hook[]> {
  const server = spawn("codex", ["app-server", ...options], { cwd, timeout: PATIENCE_MS });
  const requests = [
    { id: "hello", method: "initialize", params: { clientInfo: { name: SERVER_NAME, version: "1" } } },
    { id: "hooks", method: "hooks/list", params: { cwds: [cwd] } },
  ];
  server.stdin.on("error", () => undefined).write(requests.map((each) => `${JSON.stringify(each)}\n`).join(""));
  let hooks: Hook[] | undefined;
  let complaint = "";
  createInterface(server.stderr).on("line", (line) => (complaint = line.trim() || complaint));
  createInterface(server.stdout).on("line", (line) => {
    const answer = answerSchema.safeParse(parseJson(line)).data;
    if (!answer) return;
    hooks = answer.result?.data.flatMap((folder) => folder.hooks);
    server.stdin.end();
  });
  return new Promise((resolve, reject) => {
    server.on("error", (error) => reject(hasCode(error, "ENOENT") ? new Error("codex: command not found") : error));
    server.on("close", () =>
      hooks ? resolve(hooks) : reject(new Error(`Codex did not list its hooks. ${complaint}`.trim())),
    );
  });
}
