import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Exit } from "@/lib/activity/event";
import { Refusal } from "@/lib/base/refusal";
import { shellWord } from "@/lib/base/words";
import { resolveActor } from "@/lib/seats/access";
import { sessionIn } from "@/server/context/session";
import { hasWorkspace } from "@/server/store/locate";
import { OutputSample } from "@/server/system/output-sample";
import { drain } from "@/server/system/run-process";
import { failedStart, statusAfter } from "@/server/system/shell-status";
import { record } from "@/server/tools/record";

const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The start is recorded first, so that a command killed along with us still leaves its trace. */
export async function exec(words: string[], { folder, json }: { folder: string; json: boolean }): Promise<void> {
  const { project, caller, worktree, cwd } = sessionIn(folder);
  const location = { root: project.root, worktree, cwd };
  if (!hasWorkspace(project.root)) {
    throw new Refusal("no_workspace", `There is no workspace in ${project.root} or above it. Run \`holdpoint init\`.`);
  }
  if (caller.processes) await project.skim(() => {});
  const { agent } = resolveActor(caller, project.workspace);
  const started = new Date();
  const event = {
    kind: "shell",
    id: randomUUID(),
    at: started.toISOString(),
    command: words.map(shellWord).join(" "),
    measured: true,
  } as const;

  await record({ ...event, exit: { kind: "running" } }, agent, location);
  const { exit, status, output } = await run(words, location.cwd, json ? process.stderr : process.stdout);
  const ended = await record({ ...event, exit, output, durationMs: Date.now() - started.getTime() }, agent, location);
  if (json) console.log(JSON.stringify(ended));
  process.exitCode = status;
}

function run(
  [program = "", ...args]: string[],
  cwd: string,
  stdout: NodeJS.WriteStream,
): Promise<{ exit: Exit; status: number; output: string }> {
  const child = spawn(program, args, { cwd, stdio: ["inherit", "pipe", "pipe"] });
  const sample = new OutputSample();
  const pipes = [
    [child.stdout, stdout],
    [child.stderr, process.stderr],
  ] as const;
  for (const [from, to] of pipes) {
    from.on("data", (chunk: Buffer) => sample.add(chunk)).pipe(to);
  }
  for (const signal of FORWARDED_SIGNALS) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => {
    child.on("error", (error) => {
      const { status, message } = failedStart(program, error);
      console.error(message);
      resolve({ exit: { kind: "not_run" }, status, output: message });
    });
    child.on("exit", (code, signal) => {
      const exit: Exit = code === null ? { kind: "killed" } : { kind: "code", code };
      // What is left in the pipes is taken at once, however slow our own reader is.
      for (const [from, to] of pipes)
        from
          .unpipe(to)
          .on("data", (chunk: Buffer) => to.write(chunk))
          .resume();
      void drain(pipes.map(([from]) => from)).then(() =>
        resolve({ exit, status: statusAfter(code, signal), output: sample.text() }),
      );
    });
  });
}
