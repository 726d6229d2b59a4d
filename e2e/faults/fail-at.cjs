// Preloaded into the program: from its FAIL_AT-th change to a file on, each fails with the code in FAIL_WITH.
const fs = require("node:fs");

const { FAIL_AT, FAIL_WITH: code } = process.env;
const isFull = code === "ENOSPC";

let changes = 0;
// A full disk still lets a file be removed or cut.
for (const name of ["writeFileSync", "renameSync", "linkSync", ...(isFull ? [] : ["rmSync", "truncateSync"])]) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++changes < Number(FAIL_AT)) return original(...args);
    // It takes what still fits.
    if (isFull && name === "writeFileSync") original(args[0], args[1].slice(0, args[1].length / 2), args[2]);
    const path = typeof args[0] === "string" ? args[0] : undefined;
    throw Object.assign(new Error(`${code}: ${name}`), { code, path });
  };
}
