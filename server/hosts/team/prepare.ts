import { Refusal } from "@/lib/base/refusal";
import { checkIsSeat } from "@/lib/fcop/manifest";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { agentFor, configuredTeam, type Member } from "@/lib/settings/team";
import { EXAMPLE_TOOL, TOOL_NAMES } from "@/lib/tools/tools";
import type { Session } from "@/server/context/context";
import { runShell } from "@/server/evidence/run-shell";
import type { Project } from "@/server/store/project";
import { findProgram } from "@/server/system/find-program";
import { worktreeFor } from "./worktree";

const EXAMPLE = `team:\n  seats:\n    DEV: ${EXAMPLE_TOOL.id}\n    QA: { command: [node, qa.js] }`;

/** Refuses a team that could not work, before anything is changed. Returns its seats. */
export function checkTeam({ workspace, root, configuration }: Project): string[] {
  const members = Object.entries(configuredTeam(workspace.settings).seats);
  if (members.length === 0) {
    const advice = configuration.waiting
      ? `An edit of ${SETTINGS_FILE} is waiting: run \`holdpoint config accept\`.`
      : `Add this to ${SETTINGS_FILE}, and run \`holdpoint config accept\`:\n\n${EXAMPLE}`;
    throw new Refusal("invalid_settings", `No seat has a command. ${advice}`);
  }
  for (const [seat, member] of members) {
    checkIsSeat(seat, workspace.team);
    findSeatProgram(seat, member, root);
    const holder = workspace.ledger.holders.get(seat);
    if (holder && holder !== workspace.ledger.resolveAgent(agentFor(seat))) {
      throw new Refusal(
        "seat_held",
        `${holder} holds ${seat}. Free it with \`holdpoint seat vacate ${seat}\`, or take it out of the team in ${SETTINGS_FILE}.`,
      );
    }
  }
  return members.map(([seat]) => seat);
}

export function findSeatProgram(seat: string, { tool, command }: Member, root: string): string {
  const named = tool ?? command?.[0] ?? "";
  const found = findProgram(named, root);
  if (found) return found;
  const where = named.includes("/") ? "is no executable file" : "is not on the PATH";
  const advice = tool ? `Install ${TOOL_NAMES[tool]}` : "Give the program as the command's first word, by itself";
  throw new Refusal("not_found", `${seat}'s program, ${named}, ${where}. ${advice}.`);
}

/** Where a seat's agent works. A new worktree is prepared by the project's `setup`. */
export async function prepareWorkplace(seat: string, member: Member, { project, signal }: Session): Promise<string> {
  if (!member.worktree) return project.root;
  const { folder, isNew } = await worktreeFor(seat, project.root);
  const { settings } = project.workspace;
  if (!isNew || !settings.setup) return folder;
  const timeoutMs = configuredTeam(settings).limits.timeout * 1000;
  const { exit, why } = await runShell(settings.setup, { cwd: folder, timeoutMs, signal });
  if (exit.kind === "code" && exit.code === 0) return folder;
  throw new Refusal("failed", `The setup of ${folder} ${why ?? "failed"}. Run \`${settings.setup}\` there yourself.`);
}
