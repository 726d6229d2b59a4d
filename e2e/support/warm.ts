// Starting the program takes ten times as long as most commands. So each worker keeps processes that have loaded it,
// and gives each one command at a time. Commands that overlap still run in separate processes.
import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, temporaryFolder } from "./places";

export interface Call {
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

/** What Node and its libraries read once, as they load. A process serves only commands that agree with it on these. */
const READ_AT_START = /^(NODE_|LC_|LANG$|TZ$|CI$|TERM$|NO_COLOR$|FORCE_COLOR$)/;
/** These live on, or hand their terminal to another program. */
const LONG_LIVED = ["serve", "demo", "mcp", "launch", "team"];
/** As many as the tests of races start at once. */
const KEPT_IDLE = 8;

export class WarmProcesses {
  /** First on a shell's PATH, it sends that shell's `holdpoint` here. */
  readonly folder = temporaryFolder();
  readonly #idle: ChildProcess[] = [];
  readonly #startedWith = new WeakMap<ChildProcess, string>();
  readonly #busy = new Set<ChildProcess>();
  readonly #requests: net.Socket;
  #calls = 0;

  constructor() {
    fs.symlinkSync(path.join(__dirname, "warm-shim.sh"), `${this.folder}/holdpoint`);
    execFileSync("mkfifo", [`${this.folder}/requests`]);
    this.#requests = new net.Socket({ fd: fs.openSync(`${this.folder}/requests`, "r+"), writable: false });
    createInterface(this.#requests).on("line", (pid) => void this.#answerShim(`${this.folder}/${pid}`));
  }

  /** False where a process of its own would behave differently. */
  canRun({ args, env }: Call) {
    const command = commandIn(args);
    // A coding tool's hook has a bundle of its own, which starts quickly.
    const isHookBundle = args[0] === "hook" && args.length === 2;
    const isLongLived = !/^\w/.test(command) || LONG_LIVED.includes(command) || args.includes("--follow");
    // Tests set NODE_OPTIONS to cap a heap or to inject a fault, which must not outlast the command.
    return !env.NODE_OPTIONS && !isHookBundle && !isLongLived;
  }

  async run(call: Call, input = "") {
    const stem = `${this.folder}/call-${this.#calls++}`;
    fs.writeFileSync(`${stem}.in`, input);
    const status = await this.#execute(call, `${stem}.in`, stem);
    const [stdout, stderr] = ["out", "err"].map((end) => fs.readFileSync(`${stem}.${end}`, "utf8"));
    return { status, stdout, stderr };
  }

  /** Ends the commands that a test left running. */
  async interrupt() {
    const exits = [...this.#busy].map((child) => once(child, "exit"));
    for (const child of this.#busy) child.kill();
    await Promise.all(exits);
  }

  /** Removes the files of past commands, since a later shim may get the same process id. */
  clear() {
    for (const name of fs.readdirSync(this.folder))
      if (/^(call-)?\d/.test(name)) fs.rmSync(`${this.folder}/${name}`, { force: true });
  }

  async dispose() {
    const children = [...this.#idle, ...this.#busy];
    for (const child of children) child.kill("SIGKILL");
    await Promise.all(children.map((child) => once(child, "exit")));
    this.#requests.destroy();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  async #answerShim(stem: string) {
    const [cwd, count, ...rest] = fs.readFileSync(stem, "utf8").split("\0").slice(0, -1);
    const args = rest.splice(0, Number(count));
    const call = { args, cwd, env: Object.fromEntries(rest.map((pair) => pair.split(/=(.*)/s, 2))) };
    const replies = fs.openSync(`${stem}.reply`, "r+");
    const hasInput = fs.existsSync(`${stem}.in`);
    let reply: string | number;
    if (!this.canRun(call)) reply = "cold";
    else if (readsInput(args) && !hasInput) reply = "input";
    else reply = (await this.#execute(call, hasInput ? `${stem}.in` : "/dev/null", stem)) ?? 137;
    fs.writeSync(replies, `${reply}\n`);
    fs.closeSync(replies);
  }

  /** The exit status, or null after a signal. */
  #execute(call: Call, input: string, stem: string) {
    const files = [input, `${stem}.out`, `${stem}.err`];
    for (const file of files.slice(1)) fs.writeFileSync(file, "");
    const child = this.#take(call);
    this.#busy.add(child);
    return new Promise<number | null>((resolve) => {
      const end = (status: number | null) => {
        child.off("message", end).off("exit", end);
        this.#busy.delete(child);
        const isAlive = child.exitCode === null && child.signalCode === null && !child.killed;
        if (isAlive) this.#idle.push(child);
        else child.kill();
        if (this.#idle.length > KEPT_IDLE) this.#idle.shift()?.kill();
        resolve(status);
      };
      child.on("message", end).on("exit", end);
      child.send({ ...call, files });
    });
  }

  #take({ env }: Call) {
    const variables = Object.entries(env).filter(([name]) => READ_AT_START.test(name));
    const key = JSON.stringify(variables.sort());
    const index = this.#idle.findLastIndex((child) => this.#startedWith.get(child) === key);
    const child = index < 0 ? this.#start(Object.fromEntries(variables)) : this.#idle.splice(index, 1)[0];
    this.#startedWith.set(child, key);
    return child;
  }

  #start(env: Call["env"]) {
    const script = path.join(__dirname, "warm-process.mjs");
    // With files for streams, Node writes to whatever its descriptors 1 and 2 then are.
    const log = fs.openSync(`${this.folder}/start.log`, "a");
    const child = fork(script, [PROGRAM], { env, execArgv: [], stdio: ["ignore", log, log, "ipc"] });
    fs.closeSync(log);
    return child.on("exit", (status) => {
      if (this.#idle.includes(child)) this.#idle.splice(this.#idle.indexOf(child), 1);
      if (status) process.stderr.write(fs.readFileSync(`${this.folder}/start.log`));
    });
  }
}

/** Any other command leaves a shell's input to the commands after it. */
function readsInput(args: string[]) {
  return ["hook", "exec"].includes(commandIn(args)) || args.includes("-");
}

function commandIn(args: string[]) {
  return args.find((arg, index) => arg !== "--json" && arg !== "-C" && args[index - 1] !== "-C") ?? "";
}
