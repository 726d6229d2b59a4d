// Runs `go test` or `cargo test` for its shim, and shows each line of output to the program's adapter.
const { spawn } = require("node:child_process");
const readline = require("node:readline");
const { claim, guarded } = require("./results.cjs");

const [program, ...args] = process.argv.slice(2);
process.env.NODE_OPTIONS = process.env.HOLDPOINT_NODE_OPTIONS;
delete process.env.HOLDPOINT_NODE_OPTIONS;
claim();

// An adapter gives the command to run and a reader of its lines, or nothing for a command that runs no tests.
const { command = [program, ...args], onLine } = guarded(require(`./${program}.cjs`).adapt)(args) ?? {};
const child = spawn(command[0], command.slice(1), { stdio: ["inherit", onLine ? "pipe" : "inherit", "inherit"] });
if (onLine) readline.createInterface({ input: child.stdout }).on("line", guarded(onLine));
process.stdout.on("error", () => child.stdout?.destroy());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("close", (code, signal) => {
  process.exitCode = code;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
