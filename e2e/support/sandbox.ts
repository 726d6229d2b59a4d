import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { AGENT_VARIABLES } from "@/server/tools/caller";
import { PROGRAM, SHARED_DATA } from "./places";
import type { WarmProcesses } from "./warm";

export { PROGRAM, SHARED_DATA };

const UNWANTED = /^(GIT_|XDG_|npm_|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$)/;

const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !AGENT_VARIABLES.includes(name) && !UNWANTED.test(name)),
  ),
  NO_COLOR: "1",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

interface Options {
  /** The agent in HOLDPOINT_AGENT. Without it, the caller is ADMIN. */
  as?: string;
  /** A folder, from the project root. */
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
  /** Gives each command a process of its own, for a test of pipes, limits or signals. */
  cold?: boolean;
}

/** A project in a temporary folder, driven by real git and the built program. */
export class Sandbox {
  readonly root: string;
  readonly env: Record<string, string | undefined>;
  readonly #stops: (() => Promise<void>)[] = [];

  /** Without `warm`, every command starts a process of its own. */
  constructor(
    readonly base: string,
    readonly warm?: WarmProcesses,
  ) {
    this.root = path.join(base, "orders-api");
    for (const folder of [this.root, `${base}/home`, `${base}/bin`]) fs.mkdirSync(folder);
    fs.symlinkSync(PROGRAM, `${base}/bin/holdpoint`);
    this.env = { ...ENVIRONMENT, HOME: `${base}/home`, PATH: `${base}/bin${path.delimiter}${process.env.PATH}` };
  }

  path(file: string) {
    return path.resolve(this.root, file);
  }

  write(file: string, content: string | Buffer = `${file}\n`) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content);
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  list(folder: string) {
    return fs.readdirSync(this.path(folder)).sort();
  }

  start(program: string, args: string[], { as, cwd = ".", env }: Options = {}) {
    const child = spawn(program, args, {
      cwd: this.path(cwd),
      env: { ...this.env, HOLDPOINT_AGENT: as, ...env } as NodeJS.ProcessEnv,
    });
    const closed = once(child, "close");
    const stop = async () => {
      child.kill();
      await closed;
    };
    this.#stops.push(stop);
    return { child, closed, stop };
  }

  async spawn(program: string, args: string[], options: Options = {}) {
    const { child, closed } = this.start(program, args, options);
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.stdin.on("error", () => undefined).end(options.input);
    const [status] = await closed;
    return { status: status as number | null, stdout, stderr };
  }

  /** Runs a shell line that must succeed. `holdpoint` is on its PATH. */
  async sh(line: string, options: Options = {}) {
    const shim = this.warm && !options.cold ? `${this.warm.folder}${path.delimiter}` : "";
    // A test's own PATH leaves the shim out.
    const env = { PATH: `${shim}${this.env.PATH}`, ...options.env };
    const { status, stdout, stderr } = await this.spawn("sh", ["-ec", line], { ...options, env });
    if (status !== 0) throw new Error(`${line}\nexited ${status}\n${stdout}${stderr}`);
    return stdout.trim();
  }

  /** Runs holdpoint, whatever its status. */
  run(args: string[], options: Options = {}) {
    const { as, cwd = ".", env, input, cold } = options;
    const call = { args, cwd: this.path(cwd), env: { ...this.env, HOLDPOINT_AGENT: as, ...env } };
    if (!cold && this.warm?.canRun(call)) return this.warm.run(call, input);
    return this.spawn(process.execPath, [PROGRAM, ...args], options);
  }

  /** Runs holdpoint with --json, and throws if it refuses. */
  async json(args: string[], options?: Options) {
    const { stdout, stderr } = await this.run(["--json", ...args], options);
    const result = stdout.trim() ? JSON.parse(stdout) : { error: { code: "crash", message: stderr } };
    if (result.error) throw new Error(`holdpoint ${args.join(" ")}\n${result.error.code}: ${result.error.message}`);
    return result;
  }

  /** Runs holdpoint with --json, and returns the refusal that it must give. */
  async refusal(args: string[], options?: Options) {
    const { status, stdout } = await this.run(["--json", ...args], options);
    if (status === 0) throw new Error(`holdpoint ${args.join(" ")} was not refused:\n${stdout}`);
    return { status, ...JSON.parse(stdout).error };
  }

  /** Sends events through `hook generic`. */
  hook(agent: string, ...events: object[]) {
    return this.json(["hook", "generic"], { as: agent, input: JSON.stringify(events) });
  }

  /** Writes files and commits just those. Returns the commit's hash. */
  async commit(files: Record<string, string>, message = "Work", cwd = ".") {
    for (const [file, content] of Object.entries(files)) this.write(path.join(cwd, file), content);
    await this.spawn("git", ["add", "--", ...Object.keys(files)], { cwd });
    await this.sh(`git commit -qm "$MESSAGE"`, { cwd, env: { MESSAGE: message } });
    return this.sh("git rev-parse HEAD", { cwd });
  }

  /** A repository with one commit and a workspace, and the agents pm, dev and qa in their seats. */
  async setUp(files: Record<string, string> = { "README.md": "# Orders\n" }, fcop = 3) {
    await this.sh("git init -qb main");
    await this.commit(files, "Earlier work");
    await this.sh(`holdpoint init --yes --fcop ${fcop} && git add -A && git commit -qm "Add Holdpoint"
      holdpoint seat assign PM pm && holdpoint seat assign DEV dev && holdpoint seat assign QA qa`);
  }

  /** Copies a project from the shared data, with the empty folders that git drops. */
  copyShared(name: string) {
    fs.cpSync(path.join(SHARED_DATA, name), this.root, { recursive: true });
    for (const file of ["", ...fs.readdirSync(this.root, { recursive: true, encoding: "utf8" })])
      fs.chmodSync(this.path(file), 0o755);
    const expected = fs.existsSync(this.path("expected.json")) ? JSON.parse(this.read("expected.json")) : {};
    for (const folder of expected.empty_dirs ?? []) fs.mkdirSync(this.path(folder), { recursive: true });
    return expected;
  }

  /** Starts the dashboard. `url` signs a browser in. */
  async serve(args = ["--port", "0"], options?: Options) {
    const { child, closed, stop } = this.start(
      process.execPath,
      [PROGRAM, "serve", "--json", "--no-open", ...args],
      options,
    );
    child.stderr.pipe(process.stderr);
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
    const url: string = JSON.parse(line).url;
    return { url, port: new URL(url).port, pid: child.pid, stop };
  }

  /** Has something stopped before the folder is removed. */
  defer(stop: () => Promise<void>) {
    this.#stops.push(stop);
  }

  async dispose() {
    await Promise.all([...this.#stops.map((stop) => stop()), this.warm?.interrupt()]);
    this.warm?.clear();
    fs.rmSync(this.base, { recursive: true, force: true, maxRetries: 3 });
  }
}
