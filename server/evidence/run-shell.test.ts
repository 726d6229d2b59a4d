import { spawnSync } from "node:child_process";
import { afterEach, expect, test, vi } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { runShell, type ShellOptions } from "./run-shell";

const run = (line: string, options: Partial<ShellOptions> = {}) =>
  runShell(line, { cwd: testFolder(), timeoutMs: 60_000, ...options });

const isRunning = (pid: string) => /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()]).stdout.toString());

/** Cancels a line as soon as it prints the id of a process. */
function cancelOnOutput(line: string) {
  const controller = new AbortController();
  return run(line, { signal: controller.signal, onOutput: () => controller.abort() });
}

afterEach(() => vi.unstubAllEnvs());

test("gives the status and both outputs, with nothing on standard input", async () => {
  const { exit, why, output } = await run("cat; echo out; echo err >&2; exit 3");
  expect({ exit, why }).toEqual({ exit: { kind: "code", code: 3 }, why: null });
  expect(output.trim().split("\n").sort()).toEqual(["err", "out"]);
});

test("streams a character that arrives in two parts", async () => {
  const parts: string[] = [];
  await run(String.raw`printf '\344\275'; sleep 0.1; printf '\240'`, { onOutput: (text) => parts.push(text) });
  expect(parts).toEqual(["你"]);
});

test("leaves colour as the user's shell has it, and hides the caller's git and test context", async () => {
  const line = 'echo "$FORCE_COLOR,$CLICOLOR_FORCE,$GIT_DIR,$NODE_TEST_CONTEXT"';
  for (const name of ["NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE"]) vi.stubEnv(name, undefined);
  for (const name of ["GIT_DIR", "NODE_TEST_CONTEXT"]) vi.stubEnv(name, "outer");
  expect((await run(line)).output).toBe(",,,\n");
  vi.stubEnv("FORCE_COLOR", "1");
  expect((await run(line)).output).toBe("1,,,\n");
});

test("a time limit gives no status, even if the command exits 0 when told to stop", async () => {
  const result = await run("trap 'exit 0' TERM; sleep 600 & wait", { timeoutMs: 200 });
  expect(result).toMatchObject({ exit: { kind: "killed" }, why: "ran past its limit of 0.2 s" });
});

test("cancelling ends a child that ignores TERM", async () => {
  const result = await cancelOnOutput("trap '' TERM; sleep 600 & echo $!; wait");
  expect(result).toMatchObject({ exit: { kind: "killed" }, why: "was cancelled" });
  await expect.poll(() => isRunning(result.output)).toBe(false);
});

test("cancelling ends a child that left the group", async () => {
  const script = 'console.log(String(child_process.spawn("sleep", ["600"], { detached: true }).pid))';
  const { output } = await cancelOnOutput(`"${process.execPath}" -e '${script}'`);
  expect(output).toMatch(/^\d+\n$/);
  await expect.poll(() => isRunning(output)).toBe(false);
});

test("a background child that holds the pipes is ended, and the status stands", async () => {
  const { exit, output } = await run("sleep 600 & echo $!");
  expect(exit).toEqual({ kind: "code", code: 0 });
  await expect.poll(() => isRunning(output)).toBe(false);
});

test("death by a signal is no status", async () => {
  expect(await run("kill -KILL $$")).toMatchObject({ exit: { kind: "killed" }, why: "was ended by SIGKILL" });
});

test("nothing runs in a missing folder, or once cancelled", async () => {
  expect((await run("true", { cwd: `${testFolder()}/missing` })).exit).toEqual({ kind: "not_run" });
  expect(await run("echo ran", { signal: AbortSignal.abort() })).toMatchObject({ why: "was cancelled", output: "" });
});

test("given variables are set besides the inherited ones", async () => {
  const { output } = await run('echo "$GIVEN $PATH"', { env: { GIVEN: "yes" } });
  expect(output).toBe(`yes ${process.env.PATH}\n`);
});
