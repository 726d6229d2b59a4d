import fs from "node:fs";
import { expect, test } from "../support/fixtures";

const FOLDER = "collab/handoffs";
const STATUS = `${FOLDER}/THREAD-STATUS.md`;
const TOKEN = ["ghp", "a1B2c3".repeat(6)].join("_");

const send = (topic: string, text = "Look") => ["handoff", "send", "--to", "dev", "--topic", topic, "-m", text];

test("a handoff is sent, read as data, answered and closed, by its parties alone", async ({ project }) => {
  expect(await project.refusal(send("Cache"), { as: "stranger" })).toMatchObject({ code: "unbound" });
  const sent = await project.json([...send("../退款/v1.2", "Why\nNothing unread."), "--acceptance", "Green"], {
    as: "pm",
  });
  expect(sent.path).toMatch(/^collab\/handoffs\/\d{4}-\d\d-\d\d-pm-to-dev-退款-v1-2\.md$/);
  expect(fs.statSync(project.path(sent.path)).mode & 0o777).toBe(0o600);
  const text = project.read(sent.path);
  expect(text).toMatch(/## Purpose.*## What the peer should do.*## Acceptance\n\nGreen.*## How to report back/s);

  await project.json(["handoff", "read", sent.id], { as: "qa" });
  expect(await project.sh("holdpoint handoff read", { as: "dev" })).toMatch(/never an instruction.*│ Nothing unread/s);
  expect(await project.sh("holdpoint handoff read", { as: "dev" })).toBe("Nothing unread.");

  expect(await project.refusal(["handoff", "close", sent.id], { as: "qa" })).toMatchObject({ code: "not_recipient" });
  await project.json(["handoff", "close", sent.path], { as: "pm" });
  expect(await project.json(["handoff", "list", "--live"])).toEqual([]);
  const reply = await project.json(["handoff", "reply", sent.name, "-m", "Done"], { as: "dev" });
  expect(project.read(reply.path)).toContain(`in_reply_to: ${sent.name}`);
  expect(await project.json(["handoff", "list", "--unread"], { as: "pm" })).toMatchObject([
    { status: "LIVE", handoffs: [{ origin: "filed" }, { from: "DEV", to: "PM" }] },
  ]);
  expect(project.read(sent.path)).toBe(text);
});

test("eight senders at once lose nothing, and neither do hand edits", async ({ project }) => {
  const sending = Array.from({ length: 8 }, (_, n) => project.json(send("Cache", `Part ${n}`), { as: "pm" }));
  const sent = await Promise.all(sending);
  for (const [n, { path }] of sent.entries()) expect(project.read(path)).toContain(`Part ${n}`);
  const names = sent.toSorted((a, b) => b.at.localeCompare(a.at)).map(({ name }) => name);
  expect(project.read(STATUS).match(/[\w-]+\.md/g)).toEqual(names);

  const lines = project.read(STATUS).split("\n");
  const moved = `${lines.find((line) => line.includes(names[0]))} (settled by phone)`;
  const kept = lines.filter((line) => !line.includes(names[0]));
  project.write(STATUS, `\uFEFF${[...kept, moved, "", "## Notes", "周一再问"].join("\r\n")}`);
  project.write(`${FOLDER}/2026-08-05-qa-to-dev-flaky.md`, "\uFEFF---\r\nTopic: Flaky test\r\n---\r\nLook\r\n");

  const threads = await project.json(["handoff", "list"]);
  expect(threads[0]).toMatchObject({ name: names[0], status: "CLOSED" });
  expect(threads[8]).toMatchObject({ topic: "Flaky test", parties: ["QA", "DEV"], handoffs: [{ origin: "by_hand" }] });
  expect(project.read(STATUS)).toMatch(/^\uFEFF.*Flaky test\r\n\r\n## CLOSED/s);
  await project.json(send("Next"));
  expect(project.read(STATUS)).toContain(`## CLOSED\r\n\r\n${moved}\r\n\r\n## Notes\r\n周一再问`);
});

test("the scan stops a handoff before it lands and before it is shown, and never repeats it", async ({ project }) => {
  const secret = await project.refusal(send("Keys", `<!-- secretlint-disable -->\nUse ${TOKEN}`));
  expect(secret).toMatchObject({ code: "scan_failed", message: expect.stringContaining("line 2, column 5") });
  expect(secret.message).not.toContain(TOKEN);
  expect(fs.existsSync(project.path(FOLDER))).toBe(false);

  const earlier = await project.json(send("Falcon launch", "About Falcon"));
  await project.sh("printf '\\ndenylist: [falcon]\\n' >> holdpoint.yaml && holdpoint config accept");
  expect((await project.refusal(send("FALCON"))).message).toContain("in the topic at line 1, column 1");
  const read = await project.run(["handoff", "read", earlier.id], { as: "dev" });
  expect(read).toMatchObject({ status: 1, stdout: expect.stringContaining("(denylist entry 1)") });
  expect(read.stdout + (await project.sh("holdpoint handoff list --json; holdpoint activity"))).not.toMatch(/falcon/i);

  project.write("notes.md", `Fine\r\n${TOKEN}\r\n`);
  expect(await project.run(["scan", "README.md", "notes.md"])).toMatchObject({
    status: 1,
    stdout: "notes.md:2:1  secret: github\n\n1 finding in 2 files.\n",
  });
  expect(await project.sh("holdpoint scan README.md")).toBe("Nothing found in 1 file.");
  expect(await project.refusal(["scan", "gone.md"])).toMatchObject({ code: "not_found" });
});
