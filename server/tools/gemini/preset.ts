import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stringify } from "smol-toml";
import type { Location } from "@/server/store/locate";
import { replace } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";
import type { Preset } from "@/server/tools/shared/coding-tool";
import { SERVER_NAME } from "@/server/tools/shared/connector";

const POLICY_FILE = `${STATE_FOLDER}/cache/gemini-policy.toml`;

// At the lowest priority, so that the person's own rules win. `--allowed-tools` would outrank some of them.
const ALLOW = { decision: "allow", priority: 0 };
const RULES = [
  { toolName: "run_shell_command", ...ALLOW },
  { mcpName: SERVER_NAME, toolName: "*", ...ALLOW },
];

export const preset: Preset = { args: policyArguments, env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } };

function policyArguments({ root }: Location): string[] {
  const ours = path.join(root, POLICY_FILE);
  fs.mkdirSync(path.dirname(ours), { recursive: true });
  replace(ours, stringify({ rule: RULES }));
  // Naming any policy drops the person's folder of them, unless that is named too.
  const theirs = path.join(process.env.GEMINI_CLI_HOME || os.homedir(), ".gemini/policies");
  return ["--policy", theirs, "--policy", ours, "--approval-mode", "auto_edit"];
}
