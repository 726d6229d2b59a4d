import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import path from "node:path";
import colors from "picocolors";
import { seatRole } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { authorize } from "@/lib/seats/access";
import type { Connection } from "@/lib/tools/connection";
import { EXAMPLE_TOOL } from "@/lib/tools/tools";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { sessionIn } from "@/server/context/session";
import { failedStart, statusAfter } from "@/server/system/shell-status";
import { startWatchdog } from "@/server/system/watchdog";
import { CONNECTORS, installedProgram, thisProgram } from "@/server/tools/connect/connectors";
import { recordEnd } from "@/server/tools/record";
import { connectNewWorktree } from "@/server/tools/connect/worktrees";

/** A terminal sends these to the child itself, and a second Ctrl-C would make most tools quit. */
const KEYBOARD_SIGNALS: readonly NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];

/** The tool may outlive a killed `launch`, and keeps its seat while it does. */
const VACATE_AFTER_TOOL = 'while kill -0 "$1"; do sleep 1; done; shift; exec "$@" seat vacate';

export async function launch(
  named: string,
  words: string[],
  { folder, json }: { folder: string; json: boolean },
): Promise<void> {
  const session = sessionIn(folder);
  const connections = await runCommand("connections", {}, session);
  authorize("admin", session.caller, session.project.workspace);
  // Git may not have told us of this worktree.
  if (session.worktree !== session.project.root) await connectNewWorktree(session.worktree);
  const seat = named.trim().toUpperCase();
  const [program = usualProgram(connections, seat), ...args] = words;
  const agent = `${seat.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-${randomBytes(3).toString("hex")}`;

  // From here on a signal must not end this process, which has a seat to give back.
  let child: ChildProcess | undefined;
  let early: NodeJS.Signals | null = null;
  for (const signal of [...KEYBOARD_SIGNALS, "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      if (!child) early = signal;
      else if (!(process.stdin.isTTY && KEYBOARD_SIGNALS.includes(signal))) child.kill(signal);
    });
  }

  await takeSeat(seat, agent, session);
  let dismissWatchdog: (() => void) | undefined;
  try {
    if (json) console.log(JSON.stringify({ seat, agent }));
    else console.error(colors.dim(`${agent} holds ${seat} until it exits.`));
    noteIfUnconnected(program, connections);
    const env = { ...process.env, HOLDPOINT_AGENT: agent };
    if (!early) child = spawn(program, args, { cwd: session.cwd, env, stdio: "inherit" });
    if (child?.pid) {
      const holdpoint = [...thisProgram(), "-C", session.project.root];
      dismissWatchdog = startWatchdog(VACATE_AFTER_TOOL, [String(child.pid), ...holdpoint], env);
    }
    process.exitCode = child ? await waitForStatus(child, program) : statusAfter(null, early);
  } finally {
    dismissWatchdog?.();
    // As the agent, so that a seat which ADMIN has since handed over stays with its new holder.
    await runCommand(
      "seat vacate",
      {},
      { ...session, caller: { kind: "agent", id: agent, tool: null, channel: "cli" } },
    );
    await recordEnd(agent, session.project.root);
  }
}

async function takeSeat(seat: string, agent: string, session: Session): Promise<void> {
  try {
    await runCommand("seat assign", { seat, agent }, session);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "seat_held")) throw error;
    const { holders } = session.project.workspace.ledger;
    let slot = 2;
    while (holders.has(`${seatRole(seat)}.${slot}`)) slot++;
    throw new Refusal(
      "seat_held",
      `${holders.get(seat)} holds ${seat}. Launch into a slot such as ${seatRole(seat)}.${slot}, or free the seat with \`holdpoint seat vacate ${seat}\`.`,
    );
  }
}

function usualProgram(connections: Connection[], seat: string): string {
  const [only, ...others] = connections
    .filter(({ state }) => state === "connected" || state === "outdated")
    .flatMap(({ tool }) => installedProgram(CONNECTORS[tool]) ?? []);
  if (only && others.length === 0) return only;
  const why = only ? "Several tools are connected" : "No connected tool is on the PATH";
  throw new Refusal(
    "usage",
    `${why}. Name the one to start: \`holdpoint launch ${seat} -- ${only ?? EXAMPLE_TOOL.id}\`.`,
  );
}

function noteIfUnconnected(program: string, connections: Connection[]): void {
  const known = connections.find(({ tool }) => CONNECTORS[tool].programs.includes(path.basename(program)));
  if (known?.state !== "not_connected") return;
  const note = `${known.name} is not connected, so its work will not show. Run \`holdpoint connect ${known.tool}\`.`;
  console.error(`${colors.yellow("note:")} ${note}`);
}

function waitForStatus(child: ChildProcess, program: string): Promise<number> {
  return new Promise((resolve) => {
    child.on("error", (error) => {
      const { status, message } = failedStart(program, error);
      console.error(message);
      resolve(status);
    });
    child.on("exit", (code, signal) => resolve(statusAfter(code, signal)));
  });
}
