import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { neutral } from "./environment";
import { type FileTexts, ScenePlayer, type PlayerFolder } from "./player";

/** A temporary folder for a story's project. Whatever happens in it is done by real processes. */
export class Scene implements PlayerFolder {
  readonly #base = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-demo-")));
  readonly root = path.join(this.#base, "parcel-router");
  readonly admin = new ScenePlayer(this, null);
  readonly #closing = new AbortController();
  #running: Promise<unknown> = Promise.resolve();

  /** `program` is the built `holdpoint.cjs`. */
  constructor(readonly program: string) {
    fs.mkdirSync(this.root);
  }

  agent(id: string): ScenePlayer {
    return new ScenePlayer(this, id);
  }

  write(files: FileTexts): void {
    this.#closing.signal.throwIfAborted();
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(this.root, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    }
  }

  async git(...args: string[]): Promise<void> {
    const { failure } = await this.spawn("git", args, null);
    if (failure) throw new Refusal("failed", `The demo needs git, and \`git ${args[0]}\` failed: ${failure}`);
  }

  spawn(
    program: string,
    args: string[],
    agent: string | null,
    input = "",
  ): Promise<{ stdout: string; failure: string | null }> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    const name = agent ?? "ADMIN";
    const env = {
      ...neutral(process.env),
      HOME: this.#base,
      XDG_CONFIG_HOME: this.#base,
      TMPDIR: this.#base,
      HOLDPOINT_AGENT: agent ?? undefined,
      GIT_AUTHOR_NAME: name,
      GIT_COMMITTER_NAME: name,
      EMAIL: "demo@example.com",
    };
    const ended = new Promise<{ stdout: string; failure: string | null }>((resolve) => {
      // Not execFile's own `signal`, which answers before the process has gone.
      const stop = (): boolean => child.kill();
      const child = execFile(program, args, { cwd: this.root, env }, (error, stdout, stderr) => {
        signal.removeEventListener("abort", stop);
        resolve({ stdout, failure: error && (stderr.trim() || error.message) });
      });
      signal.addEventListener("abort", stop);
      child.stdin?.on("error", () => undefined).end(input);
    });
    this.#running = Promise.all([this.#running, ended]);
    return ended;
  }

  /** Ends what is running, and removes every file. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
    fs.rmSync(this.#base, { recursive: true, force: true, maxRetries: 5 });
  }
}
