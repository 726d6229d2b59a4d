import { expect, test } from "../support/fixtures";

const NEW_TASK = ["task", "new", "--to", "DEV", "--title", "Add retries"];
const LEDGER = ".holdpoint/ledger.jsonl";
const UPGRADE = { message: expect.stringContaining("Upgrade") };

const withEntry = (fields) => (ledger: string) =>
  `${ledger}${JSON.stringify({ ...JSON.parse(ledger.split("\n")[0]), id: "later", ...fields })}\n`;

const CASES: Record<string, [file: string, text: (ledger: string) => string, command: string[]]> = {
  "a ledger entry": [LEDGER, withEntry({ v: 2 }), NEW_TASK],
  "accepted settings": [LEDGER, withEntry({ type: "settings", text: "version: 2\n" }), NEW_TASK],
  "an unfinished write": [".holdpoint/pending.json", () => '{"v":2}', NEW_TASK],
  "settings to accept": ["holdpoint.yaml", () => "version: 2\nnovelty: true\n", ["config", "accept"]],
  "settings to edit": [
    "holdpoint.yaml",
    () => "version: 2\nnovelty: true\n",
    ["connect", "claude", "--yes", "--enforce"],
  ],
};

for (const [name, [file, makeText, command]] of Object.entries(CASES)) {
  test(`what a newer release stored is refused with advice, and left as it is: ${name}`, async ({ project }) => {
    await project.json(NEW_TASK);
    const text = makeText(project.read(LEDGER));
    project.write(file, text);
    expect(await project.refusal(command)).toMatchObject(UPGRADE);
    expect(project.read(file)).toBe(text);
    expect(await project.json(["task", "list"])).toHaveLength(1);
  });
}
