import path from "node:path";
import type { Sandbox } from "../support/sandbox";
import { type Dialect, type Move, ScriptedModel } from "./model";

export const PROGRAMS_FOLDER = path.join(__dirname, "node_modules/.bin");

/** How to run one coding agent headless. */
export interface Program {
  /** Its name for `holdpoint connect`, and its command's. */
  tool: string;
  dialect: Dialect;
  /** Files for the empty HOME: the model's address, and no calls home. They approve nothing. */
  home(model: string): Record<string, string>;
  env(model: string): Record<string, string>;
  /** A run with the approvals that a person would give. */
  approved(prompt: string): { args: string[]; env?: Record<string, string> };
}

interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Starts a scripted model, and points the program at it. `env` also clears what the test inherited. */
export async function stage(program: Program, project: Sandbox) {
  const model = new ScriptedModel(program.dialect);
  const url = await model.listen();
  project.defer(async () => model.close());
  for (const [file, content] of Object.entries(program.home(url))) project.write(`../home/${file}`, content);

  const inherited = Object.keys(project.env).filter((name) => !/^(HOME|PATH|NO_COLOR|GIT_\w+)$/.test(name));
  const cleared = Object.fromEntries(inherited.map((name) => [name, undefined]));
  // Not the sandbox's own folder: Codex may write to all of TMPDIR.
  project.write("../tmp/.keep");
  return { model, cleared, env: { TMPDIR: project.path("../tmp"), ...program.env(url) } };
}

/** The model's side of a conversation. Each move returns what the model is told next. */
export function playing(model: ScriptedModel, ended: Promise<Ending>) {
  async function hear() {
    const next = await Promise.race([model.hear(), ended]);
    if (typeof next === "string") return next;
    throw new Error(`The program exited ${next.status} before the story's end.\n${next.stdout}${next.stderr}`);
  }

  async function play(move: Move) {
    await model.reply(move);
    return hear();
  }

  return {
    hear,
    shell: (line: string) => play({ kind: "shell", command: line }),
    write: (file: string, content: string) => play({ kind: "write", file, content }),
    mcp: (tool: string, input: object = {}) => play({ kind: "mcp", tool, input }),
    /** Ends the turn, where something must start it again. */
    say: (text: string) => play({ kind: "say", text }),
  };
}

/** Starts the real program in the project. The test plays its model. */
export async function converse(program: Program, project: Sandbox, prompt: string) {
  const { model, cleared, env } = await stage(program, project);
  const run = program.approved(prompt);
  const command = path.join(PROGRAMS_FOLDER, program.tool);
  const ended = project.spawn(command, run.args, { env: { ...cleared, ...env, ...run.env } });
  const agent = playing(model, ended);

  return {
    ...agent,
    opening: await agent.hear(),
    write: (file: string, content: string) => agent.write(project.path(file), content),
    /** Ends the turn, where the program must then exit. */
    async finish(text: string) {
      await model.reply({ kind: "say", text });
      const next = await Promise.race([model.hear(), ended]);
      if (typeof next === "string") throw new Error(`${program.tool} went on after the story's end:\n${next}`);
      return next;
    },
  };
}
