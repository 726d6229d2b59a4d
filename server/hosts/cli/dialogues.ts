import { createInterface } from "node:readline/promises";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { renderTodo } from "@/server/commands/connections";
import { renderNextSteps, renderWorkspace } from "@/server/commands/init";
import { runCommand } from "@/server/commands/run";
import type { CommandName } from "@/server/commands/table";
import type { Session } from "@/server/context/context";
import { hasWorkspace } from "@/server/store/locate";
import { inert, printRefusal } from "@/server/system/terminal";
import { printResult } from "./output";
import { withProgress } from "./progress";

type Input = Record<string, unknown>;
type Dialogue = (input: Input, session: Session) => Promise<void>;

const DIALOGUES: Partial<Record<CommandName, Dialogue>> = {
  init: setUp,
  connect: (input, session) => rewire("connect", input, "Go ahead?", session),
  disconnect: (input, session) => rewire("disconnect", input, "Go ahead?", session),
};

/** How a command asks its questions, if it has any and a person is there to answer. */
export function dialogueFor(name: CommandName, { yes, dryRun }: Input, json: boolean): Dialogue | undefined {
  return process.stdin.isTTY && process.stdout.isTTY && !json && !yes && !dryRun ? DIALOGUES[name] : undefined;
}

async function rewire(name: "connect" | "disconnect", input: Input, question: string, session: Session): Promise<void> {
  const plan = await runCommand(name, { ...input, dryRun: true }, session);
  printResult(name, plan, false);
  if (plan.changes.length === 0 && !plan.enforces) return;
  if (!(await agrees(question))) return console.log("Nothing was changed.");
  const done = await runCommand(name, input, session);
  console.log(name === "connect" ? `Connected. ${renderTodo(done)}` : "Disconnected.");
}

async function setUp(input: Input, session: Session, opensDashboard = false): Promise<void> {
  const made = await withProgress("Looking for checks", (onProgress) =>
    runCommand("init", input, { ...session, onProgress }),
  );
  console.log(renderWorkspace(inert(made)));

  for (const { tool, name, installed, state } of made.connections) {
    if (!installed || state === "connected") continue;
    console.log();
    // One tool's broken settings need not end the set-up.
    await rewire("connect", { tool }, `Connect ${name}?`, session).catch((error: unknown) => {
      if (toRefusal(error).code !== "invalid_settings") throw error;
      printRefusal(toRefusal(error), false);
    });
  }

  const sessions =
    !made.sessions && (await agrees("Make a task of each prompt, and check its work as each turn ends?"));
  console.log(renderNextSteps(inert(await runCommand("init", { ...input, sessions }, session)), opensDashboard));
}

/** Before the dashboard opens on a project with no workspace: offers all of the set-up, if a person is there. */
export async function offerSetUp(session: Session, json: boolean): Promise<void> {
  const { root } = session.project;
  if (!dialogueFor("init", {}, json) || session.caller.kind !== "admin" || hasWorkspace(root)) return;
  if (await agrees(`Set Holdpoint up in ${inert(root)}?`)) await setUp({}, session, true);
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new AbortController();
  terminal.on("close", () => closed.abort());
  try {
    const answer = await terminal.question(`\n${question} [Y/n] `, { signal: closed.signal });
    return /^(y|yes)?$/i.test(answer.trim());
  } catch {
    // Ctrl-C or Ctrl-D.
    throw new Refusal("failed", "Stopped without an answer. Run the command again to go on.");
  } finally {
    terminal.close();
    console.log();
  }
}
