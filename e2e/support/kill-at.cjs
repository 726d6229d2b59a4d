// Preloaded into the program: SIGKILLs it just before its KILL_AT-th change to a file.
const fs = require("node:fs");

let changes = 0;
for (const name of ["writeFileSync", "utimesSync", "renameSync", "linkSync", "rmSync", "truncateSync"]) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++changes === Number(process.env.KILL_AT)) {
      // A write is torn in half, as a real kill can leave it.
      if (name === "writeFileSync") original(args[0], args[1].slice(0, args[1].length / 2), args[2]);
      process.kill(process.pid, "SIGKILL");
    }
    return original(...args);
  };
}
