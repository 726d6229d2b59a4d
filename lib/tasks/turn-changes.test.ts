import { expect, test } from "vitest";
import { settingsSchema } from "@/lib/settings/settings";
import { attributeChanges } from "./turn-changes";

const settings = settingsSchema.parse({ checks: { tests: "npm test" } });
const time = (seconds) => new Date(seconds * 1000).toISOString();
const edit = (at) => ({ kind: "edit", path: "a", at: time(at) });
const shell = (command, from, to, more = {}) => ({
  kind: "shell",
  command,
  at: time(from),
  endedAt: time(to),
  exit: { kind: "code", code: 0 },
  ...more,
});

// The file changes at second 10.
test.each([
  ["its edit", [edit(9)], [], ["own"]],
  ["its command", [shell("make gen", 5, 15)], [], ["own"]],
  ["another's edit during its command", [shell("make gen", 5, 15)], [edit(9)], []],
  ["another's command", [], [shell("make gen", 5, 15)], []],
  ["both edited it", [edit(9)], [edit(2)], ["own", "unattributed"]],
  ["both had a command running", [shell("make gen", 5, 15)], [shell("make all", 8, 12)], ["unattributed", "suspect"]],
  ["the person, during a check", [shell("npm test", 5, 15)], [], ["unattributed"]],
  [
    "a job that it left in the background",
    [shell("make gen", 1, 2, { background: true })],
    [],
    ["unattributed", "suspect"],
  ],
])("%s", (_name, own, others, lists) => {
  const found = attributeChanges([{ path: "a", at: 10_000 }], { own, others }, settings);
  expect(Object.keys(found).filter((list) => found[list].includes("a"))).toEqual(lists);
});
