import { io } from "socket.io-client";
import { applyChanges } from "@/lib/views/state";
import { GREEN, SOURCE, source } from "../proof/shop";
import { withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";

const FINISHED = 700;
const fileOf = (number) => `fcop/_lifecycle/done/TASK-20260101-${number}-PM-to-DEV.md`;

/** Starts a server, and collects each state that a page of it would have. */
async function follow(project) {
  const { origin, searchParams } = new URL((await project.serve()).url);
  const socket = io(origin, { transports: ["websocket"], query: { token: searchParams.get("token") } });
  const states = [];
  socket.on("snapshot", ({ state }) => states.push(state));
  socket.on("changes", ({ changes }) => states.push(applyChanges(states.at(-1), changes)));
  return { states, close: () => socket.close() };
}

test("a server counts a long past at once, and then sends all its cards and problems", async ({ project }) => {
  for (let number = 1; number <= FINISHED; number++) project.write(fileOf(number), `# Task ${number}`);
  project.write("fcop/reports/REPORT-20260101-001-DEV-to-PM.md", "---\nbroken: [\n---\n");
  await project.json(["task", "new", "--to", "DEV", "--title", "Open"]);
  const { states, close } = await follow(project);
  try {
    await expect.poll(() => states.length).toBeGreaterThan(0);
    project.write(fileOf(1), "# Edited meanwhile");
    await expect.poll(() => states.at(-1).problems.length, { timeout: 30_000 }).toBe(1);
    // Sooner than the sweep would find it.
    project.write(fileOf(2), "# Edited later");
    await expect.poll(() => states.at(-1).tasks[0].title, { timeout: 4000 }).toBe("Edited later");
  } finally {
    close();
  }
  expect(states[0].tasks.map(({ title }) => title)).toContain("Open");
  const counted = states.map(({ tasks, info }) => tasks.length + (info.unread?.done ?? 0));
  expect(new Set(counted)).toEqual(new Set([FINISHED + 1]));
  expect(states.at(-1).info.unread).toBeUndefined();
  expect(states.at(-1).tasks.find(({ path }) => path === fileOf(1)).title).toBe("Edited meanwhile");
});

test("a very long inbox is counted at once, and its cards follow", async ({ project }) => {
  for (let number = 1; number <= 1100; number++) project.write(fileOf(number).replace("done", "inbox"), "# Waiting");
  const { states, close } = await follow(project);
  await expect.poll(() => states.at(-1)?.tasks.length, { timeout: 30_000 }).toBe(1100);
  close();
  expect(states[0].tasks.length).toBeLessThan(100);
  expect(new Set(states.map(({ tasks, info }) => tasks.length + (info.unread?.inbox ?? 0)))).toEqual(new Set([1100]));
});

test("a server knows again what is on main, once its records are back from the backup", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Write notes");
  await agent.write({ "NOTES.md": "Notes\n" });
  await agent.stop();
  await folder.sh("git add -A && git commit -qm Notes");
  const { states, close } = await follow(folder);
  const landings = () => states.at(-1)?.tasks.map(({ landing }) => landing.state);
  await expect.poll(landings).toEqual(["landed"]);
  await folder.sh("git clean -fdxq");
  await expect.poll(landings).toEqual([]);
  await folder.sh("sleep 0.5; holdpoint doctor --repair");
  await expect.poll(landings, { timeout: 20_000 }).toEqual(["landed"]);
  close();
});

test("no answer changes when every cache is damaged or gone", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  for (let number = 1; number <= 120; number++) {
    folder.write(fileOf(number), `# Task ${number}`);
    folder.write(`fcop/reports/REPORT-20260101-${number}-DEV-to-PM.md`, `Done with TASK-20260101-${number}.`);
  }
  await agent.prompt("Add tax to the cart");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await agent.sh("git commit -qam Tax");
  await agent.stop();
  const lines = [
    "task list",
    "task show TASK-20260101-7",
    "evidence 001",
    "search tax",
    "trends --since all",
    "doctor",
  ];
  const answers = async () => {
    const said = [];
    for (const line of lines) said.push((await folder.run([...line.split(" "), "--json"])).stdout);
    return said;
  };
  const caches = `find .holdpoint/cache "\${XDG_CACHE_HOME:-$HOME/.cache}/holdpoint" -maxdepth 3 -type f`;
  const before = await answers();
  expect(await folder.sh(caches)).toMatch(/(?=[^]*parsed)(?=[^]*listings)(?=[^]*commands)(?=[^]*fates)[^]*digests/);
  expect(await answers()).toEqual(before);
  await folder.sh(`${caches} -exec sh -c 'printf x | dd of="$1" bs=1 seek=40 conv=notrunc 2>/dev/null' sh {} ';'`);
  expect(await answers()).toEqual(before);
  await folder.sh(`${caches} -delete`);
  expect(await answers()).toEqual(before);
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
