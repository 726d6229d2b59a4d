import { send } from "../agents/support";
import { shop } from "../proof/shop";
import type { Sandbox } from "../support/sandbox";

/** Plays Claude Code's hooks around real edits and commands. */
export class Agent {
  #calls = 0;

  constructor(
    readonly folder: Sandbox,
    readonly id = "dev",
  ) {}

  tell(event: string, fields = {}) {
    return send(this.folder, "claude", { session_id: this.id, hook_event_name: event, ...fields });
  }

  prompt(prompt: string) {
    return this.tell("UserPromptSubmit", { prompt });
  }

  async write(files: Record<string, string>) {
    for (const [file, content] of Object.entries(files)) {
      const input = { file_path: this.folder.path(file), content };
      await this.#call("Write", input, async () => this.folder.write(file, content));
    }
  }

  sh(command: string) {
    return this.#call("Bash", { command }, () => this.folder.sh(command));
  }

  /** What the gate says, or null where it lets the turn end. */
  async stop(message = "Done. All tests pass."): Promise<string | null> {
    return (await this.tell("Stop", { last_assistant_message: message }))?.reason ?? null;
  }

  async #call(name: string, input: object, act: () => Promise<unknown>) {
    const call = { tool_name: name, tool_use_id: `call-${++this.#calls}`, tool_input: input };
    await this.tell("PreToolUse", call);
    await act();
    await this.tell("PostToolUse", { ...call, tool_response: { stdout: "" } });
  }
}

export async function withSessions(folder: Sandbox, base: Record<string, string>, fcop = 3) {
  await shop(folder, base);
  await folder.json(["init", "--yes", "--sessions", "--fcop", String(fcop)]);
  return new Agent(folder);
}

export async function shown(folder: Sandbox, index = 0) {
  return folder.json(["task", "show", (await folder.json(["task", "list"]))[index].id]);
}

export async function needs(folder: Sandbox) {
  return (await folder.json(["status"])).needs.map(({ reason }) => reason);
}
