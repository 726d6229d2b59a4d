// Asks `go test` for a cover profile, and writes it in the form that coverage.ts reads.
const fs = require("node:fs");
const path = require("node:path");
const { capture, guarded } = require("./results.cjs");

/** Returns the flags to add, which are none unless coverage was asked for. */
function measure(folderOf) {
  if (!fs.existsSync(path.join(capture, "measured-root"))) return [];
  const profile = path.join(capture, `go-${process.pid}.cover`);
  const write = () => {
    const blocks = fs.readFileSync(profile, "utf8").matchAll(/^(.+)\/(.+):(\d+)\.\d+,(\d+)\.\d+ [1-9]\d* (\d+)$/gm);
    const report = [...blocks].map(([, name, file, first, last, count]) => {
      // A block's first and last lines hold its braces, which belong to the code around it.
      const [from, length] = last - first > 1 ? [Number(first) + 1, last - first - 1] : [Number(first), 1];
      const lines = Array.from({ length }, (_, index) => [from + index, count !== "0"]);
      return { file: path.join(folderOf(name), file), lines };
    });
    fs.writeFileSync(path.join(capture, "lines", String(process.pid)), JSON.stringify(report));
  };
  process.on("exit", guarded(write));
  return [`-coverprofile=${profile}`, "-coverpkg=./..."];
}

module.exports = { measure };
