import fs from "node:fs";
import { expect, test } from "../support/fixtures";

const NEW_TASK = ["task", "new", "--to", "DEV", "--title", "Add retries"];
const LEDGER = ".holdpoint/ledger.jsonl";
const UPGRADE = { message: expect.stringContaining("Upgrade") };

test("what a newer release stored is refused with advice, and left as it is", async ({ project }) => {
  await project.json(NEW_TASK);
  const ledger = project.read(LEDGER);
  const entry = JSON.parse(ledger.split("\n")[0]);
  const withEntry = (fields) => `${ledger}${JSON.stringify({ ...entry, id: "later", ...fields })}\n`;
  const cases: [file: string, text: string, command: string[]][] = [
    [LEDGER, withEntry({ v: 2 }), NEW_TASK],
    [LEDGER, withEntry({ type: "settings", text: "version: 2\n" }), NEW_TASK],
    [".holdpoint/pending.json", '{"v":2}', NEW_TASK],
    ["holdpoint.yaml", "version: 2\nnovelty: true\n", ["config", "accept"]],
    ["holdpoint.yaml", "version: 2\nnovelty: true\n", ["connect", "claude", "--yes", "--enforce"]],
  ];
  for (const [file, text, command] of cases) {
    const before = fs.existsSync(project.path(file)) && project.read(file);
    project.write(file, text);
    expect(await project.refusal(command), text).toMatchObject(UPGRADE);
    expect(project.read(file)).toBe(text);
    if (before) project.write(file, before);
    else fs.rmSync(project.path(file));
  }
  expect(await project.json(["task", "list"])).toHaveLength(1);
});
