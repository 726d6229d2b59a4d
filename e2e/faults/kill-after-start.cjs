// Preloaded into the program: SIGKILLs it once it has started KILL_AT processes, counted from the first whose
// arguments include KILL_FROM. What it started runs on, as after a real kill.
const { ChildProcess } = require("node:child_process");

const { KILL_AT, KILL_FROM } = process.env;
delete process.env.NODE_OPTIONS;

let started = 0;
const original = ChildProcess.prototype.spawn;
ChildProcess.prototype.spawn = function (options) {
  const result = original.call(this, options);
  if ((started > 0 || options.args.includes(KILL_FROM)) && ++started === Number(KILL_AT))
    process.kill(process.pid, "SIGKILL");
  return result;
};
