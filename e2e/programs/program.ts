import path from "node:path";
import type { Sandbox } from "../support/sandbox";
import { type Dialect, type Move, ScriptedModel } from "./model";

/** How to run one coding agent headless. */
export interface Program {
  /** Its name for `holdpoint connect`, and its command's. */
  tool: string;
  dialect: Dialect;
  /** Files for the empty HOME: the model's address, no calls home, and the approvals that a person would give. */
  home(model: string, project: string): Record<string, string>;
  env(model: string): Record<string, string>;
  args(prompt: string): string[];
}

/** Starts the real program in the project. The test plays its model. */
export async function converse(program: Program, project: Sandbox, prompt: string) {
  const model = new ScriptedModel(program.dialect);
  const url = await model.listen();
  for (const [file, content] of Object.entries(program.home(url, project.root)))
    project.write(`../home/${file}`, content);

  const inherited = Object.keys(project.env).filter((name) => !/^(HOME|PATH|NO_COLOR|GIT_\w+)$/.test(name));
  const env = { ...Object.fromEntries(inherited.map((name) => [name, undefined])), TMPDIR: project.base };
  const command = path.join(__dirname, "node_modules/.bin", program.tool);
  const ended = project
    .spawn(command, program.args(prompt), { env: { ...env, ...program.env(url) } })
    .finally(() => model.close());

  /** What the model is told next. */
  async function hear() {
    const next = await Promise.race([model.hear(), ended]);
    if (typeof next === "string") return next;
    throw new Error(`${program.tool} exited ${next.status} before the story's end.\n${next.stdout}${next.stderr}`);
  }

  async function play(move: Move) {
    await model.reply(move);
    return hear();
  }

  return {
    opening: await hear(),
    shell: (line: string) => play({ kind: "shell", command: line }),
    write: (file: string, content: string) => play({ kind: "write", file: project.path(file), content }),
    mcp: (tool: string, input: object = {}) => play({ kind: "mcp", tool, input }),
    /** Ends the turn, where something must start it again. */
    say: (text: string) => play({ kind: "say", text }),
    /** Ends the turn, where the program must then exit. */
    async finish(text: string) {
      await model.reply({ kind: "say", text });
      const next = await Promise.race([model.hear(), ended]);
      if (typeof next === "string") throw new Error(`${program.tool} went on after the story's end:\n${next}`);
      return next;
    },
  };
}
