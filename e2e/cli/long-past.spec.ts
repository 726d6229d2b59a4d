import { io } from "socket.io-client";
import { applyChanges } from "@/lib/views/state";
import { GREEN, SOURCE, source } from "../proof/shop";
import { withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";

const FINISHED = 700;
const fileOf = (number) => `fcop/_lifecycle/done/TASK-20260101-${number}-PM-to-DEV.md`;

test("a server counts a long past at once, and then sends all its cards and problems", async ({ project }) => {
  for (let number = 1; number <= FINISHED; number++) project.write(fileOf(number), `# Task ${number}`);
  project.write("fcop/reports/REPORT-20260101-001-DEV-to-PM.md", "---\nbroken: [\n---\n");
  await project.json(["task", "new", "--to", "DEV", "--title", "Open"]);
  const { origin, searchParams } = new URL((await project.serve()).url);
  const socket = io(origin, { transports: ["websocket"], query: { token: searchParams.get("token") } });
  const states = [];
  socket.on("snapshot", ({ state }) => states.push(state));
  socket.on("changes", ({ changes }) => states.push(applyChanges(states.at(-1), changes)));
  try {
    await expect.poll(() => states.length).toBeGreaterThan(0);
    project.write(fileOf(1), "# Edited meanwhile");
    await expect.poll(() => states.at(-1).problems.length, { timeout: 30_000 }).toBe(1);
    // Sooner than the sweep would find it.
    project.write(fileOf(2), "# Edited later");
    await expect.poll(() => states.at(-1).tasks[0].title, { timeout: 4000 }).toBe("Edited later");
  } finally {
    socket.close();
  }
  expect(states[0].tasks.map(({ title }) => title)).toContain("Open");
  const counted = states.map(({ tasks, info }) => tasks.length + (info.unread?.done ?? 0));
  expect(new Set(counted)).toEqual(new Set([FINISHED + 1]));
  expect(states.at(-1).info.unread).toBeUndefined();
  expect(states.at(-1).tasks.find(({ path }) => path === fileOf(1)).title).toBe("Edited meanwhile");
});

test("a session's task that was left days ago has the same evidence, though its days are not held", async ({
  folder,
}) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Add tax to the cart");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await agent.sh("ls src");
  await agent.stop();
  await agent.tell("SessionEnd");
  const commands = async () => (await folder.json(["evidence", "1"])).rows.find(({ fact }) => fact === "commands");
  const before = await commands();
  expect(before.source).not.toBe("none");
  for (const day of ["2999-01-01", "2999-01-02"]) folder.write(`.holdpoint/activity/${day}/other.jsonl`, "");
  expect(await commands()).toEqual(before);
});
