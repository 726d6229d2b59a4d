import { Refusal, type RefusalData } from "@/lib/base/refusal";
import { shellWord } from "@/lib/base/words";
import type { CommandName, ResultOf } from "@/server/commands/table";
import { parseJson } from "@/server/system/json-lines";

export type FileTexts = Record<string, string>;

/** Where a player's files and processes go. */
export interface PlayerFolder {
  program: string;
  write(files: FileTexts): void;
  spawn(
    program: string,
    args: string[],
    agent: string | null,
    input?: string,
  ): Promise<{ stdout: string; failure: string | null }>;
}

/** ADMIN or a scripted agent, at a shell in the scene. */
export class ScenePlayer {
  constructor(
    readonly scene: PlayerFolder,
    readonly id: string | null,
  ) {}

  /** Runs a `holdpoint` command, and throws its refusal. */
  run<Name extends CommandName>(command: Name, ...args: string[]): Promise<ResultOf<Name>> {
    return this.#holdpoint([...command.split(" "), ...args]) as Promise<ResultOf<Name>>;
  }

  /** Runs a command that the story expects to be refused, and gives the refusal's words. Its hook tells the stream. */
  async attempt(command: CommandName, ...args: string[]): Promise<string> {
    try {
      await this.run(command, ...args);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const line = ["holdpoint", command, ...args.map(shellWord)].join(" ");
      await this.hook({ kind: "shell", command: line, exit: "failed", output: error.message });
      return error.message;
    }
    throw new Error(`\`holdpoint ${command}\` was allowed, where the incident has it refused.`);
  }

  /** Runs any program through `holdpoint exec`, which records how it ended. */
  async exec(...words: string[]): Promise<void> {
    await this.#holdpoint(["exec", "--", ...words]);
  }

  /** Sends events as a coding tool's hooks would. See docs/programs.md. */
  async hook(...events: object[]): Promise<void> {
    await this.#holdpoint(["hook", "generic"], JSON.stringify(events));
  }

  say(text: string): Promise<void> {
    return this.hook({ kind: "message", text });
  }

  edit(files: FileTexts, subagent?: string): Promise<void> {
    this.scene.write(files);
    return this.hook(...Object.keys(files).map((file) => ({ kind: "edit", path: file, subagent })));
  }

  async #holdpoint(args: string[], input?: string): Promise<unknown> {
    const { scene, id } = this;
    const { stdout, failure } = await scene.spawn(process.execPath, [scene.program, "--json", ...args], id, input);
    const result = parseJson(stdout) as { error?: RefusalData } | undefined;
    if (!result) throw new Error(`\`holdpoint ${args[0]}\` gave no answer: ${failure}`);
    if (result.error) throw new Refusal(result.error.code, result.error.message);
    return result;
  }
}
