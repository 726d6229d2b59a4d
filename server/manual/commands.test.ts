import fs from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "@/lib/commands/table";
import { commandLine } from "@/server/hosts/cli/cli";

const WHO = { anyone: "anyone", identified: "identified", seated: "seated", judge: "judge", admin: "ADMIN" };
const SHARED_FLAGS = ["-C", "--json"];

/** `task claim TASK` and `--since REV`, with the names of their values left out. */
const shapeOf = (words) => words.replace(/\b(?<!-)[A-Z][A-Z\d_]*/g, "X");

const listed = [...fs.readFileSync("docs/commands.md", "utf8").matchAll(/^\| `([^`]+)` +\|(.*?)\| (\w+) +\|/gm)].map(
  ([, usage, flags, who]) => ({ usage, who, flags: flags.match(/(?<=`)-[^`]+/g) ?? [] }),
);

function everyCommand(parent, prefix = "") {
  return parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    // `team` is a command too. The other groups only hold commands.
    const own = command.commands.length === 0 || name === "team" ? [{ name, command }] : [];
    return [...own, ...everyCommand(command, `${name} `)];
  });
}

function usageOf({ name, command }) {
  const words = command.registeredArguments.map(({ required, variadic }) => {
    const word = variadic ? "X…" : "X";
    return required ? word : `[${word}]`;
  });
  return [name, ...words].join(" ");
}

const commands = everyCommand(commandLine());
const rowOf = (entry) => listed.find(({ usage }) => shapeOf(usage) === usageOf(entry));

test("docs/commands.md lists every command once, with its arguments, and no other", () => {
  expect(listed.map(({ usage }) => shapeOf(usage)).sort()).toEqual(commands.map(usageOf).sort());
});

test("it lists each command's flags, and which take a value", () => {
  for (const entry of commands) {
    const written = rowOf(entry)?.flags.map((flag) => shapeOf(flag).replace("…", "")) ?? [];
    const real = entry.command.options
      .filter(({ short, long }) => !SHARED_FLAGS.includes(long ?? short))
      .map(({ short, long, required }) => {
        const name = written.some((flag) => flag.split(" ")[0] === short) ? short : long;
        return required ? `${name} X` : name;
      });
    expect.soft(written.sort(), entry.name).toEqual(real.sort());
  }
});

test("it says who may call each, as the command table does", () => {
  for (const entry of commands.filter(({ name }) => name in COMMANDS))
    expect.soft(rowOf(entry)?.who, entry.name).toBe(WHO[COMMANDS[entry.name].access]);
});
