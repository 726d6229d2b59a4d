import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import { readAction } from "@/lib/guard/policy/read-action";

const RECORDINGS = path.resolve("../shared/data/agents");
const folders = { worktree: "/home/user/project", cwd: "/home/user/project", home: "/home/user" };

function commandsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    /^(command|cmd)$/.test(key) && typeof inner === "string" ? [inner] : commandsIn(inner),
  );
}

describe.skipIf(!fs.existsSync(RECORDINGS))("the real agents' sessions in ../shared/data, where present", () => {
  it("stop only at a missing program, and at PowerShell", () => {
    const commands = globSync("**/*.jsonl", { cwd: RECORDINGS, absolute: true })
      .flatMap((file) => fs.readFileSync(file, "utf8").split("\n"))
      .filter((row) => row.startsWith("{"))
      .flatMap((row) => commandsIn(JSON.parse(row)))
      .filter((command) => !command.startsWith("*** Begin Patch") && !command.includes("/bin/hook.py"));
    const stopped = [...new Set(commands)].filter((command) =>
      ["red", "unknown"].includes(readAction({ kind: "shell", command }, folders, {}).colour),
    );
    expect(commands.length).toBeGreaterThan(100);
    expect(stopped.filter((command) => !/^(& "|Stop-Process )|nosuchcmd$/.test(command))).toEqual([]);
  });
});
