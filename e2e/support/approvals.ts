import { randomUUID } from "node:crypto";
import type { Sandbox } from "./sandbox";

/** Turns the guard on, and gives the project a remote of its own that it has never fetched. */
export async function enforce(project: Sandbox) {
  await project.commit({ "holdpoint.yaml": "# Agreed by the team\nguard: enforce\n" });
  await project.sh(
    "holdpoint config accept && git init -q --bare ../origin.git && git remote add origin ../origin.git",
  );
}

/** Claude Code is about to run a command. Returns why it is denied, or null if it may. */
export async function attempt(project: Sandbox, command: string, agent = "dev"): Promise<string | null> {
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    session_id: agent,
    cwd: project.root,
    tool_name: "Bash",
    tool_use_id: randomUUID(),
    tool_input: { command },
  });
  const { stdout } = await project.run(["hook", "claude"], { input });
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout.trim() || "{}").hookSpecificOutput ?? {};
  return permissionDecision === "deny" ? permissionDecisionReason : null;
}

export async function pending(project: Sandbox) {
  return (await project.json(["status"])).needs.flatMap(({ approval }) => approval ?? []);
}
