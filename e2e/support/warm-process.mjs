// Loads the built program once, and runs one command after another. See warm.ts.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [program] = process.argv.splice(2);
process.argv[1] = program;
const bundle = fs.readdirSync(path.dirname(program)).find((name) => /^program-\w+\.cjs$/.test(name));
const { runCli } = await createRequire(program)(`./${bundle}`).loadCli();
const emitters = [process, process.stdout, process.stderr];

process.on("message", ({ args, cwd, env, files }) => {
  // A file that is opened takes the lowest free descriptor, which is the one just closed.
  for (const [descriptor, file] of files.entries()) {
    fs.closeSync(descriptor);
    if (fs.openSync(file, descriptor === 0 ? "r" : "a") !== descriptor) process.abort();
  }
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);

  const before = emitters.map(listenersOn);
  // The command ends when a process of its own would: once nothing is left to wait for.
  process.channel.unref();
  process.once("beforeExit", () => {
    for (const [index, emitter] of emitters.entries())
      for (const [event, listener] of listenersOn(emitter))
        if (!before[index].some((known) => known[0] === event && known[1] === listener)) emitter.off(event, listener);
    process.channel.ref();
    process.send(Number(process.exitCode ?? 0));
    process.exitCode = undefined;
  });
  void runCli(args);
});

function listenersOn(emitter) {
  return emitter.eventNames().flatMap((event) => emitter.listeners(event).map((listener) => [event, listener]));
}
