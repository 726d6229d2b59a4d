import { expect, test as base } from "../support/fixtures";

const dev = { as: "dev" };

const test = base.extend({
  project: async ({ project }, provide) => {
    await project.sh("holdpoint task new --to DEV --title Retries --file a.txt");
    await project.sh("holdpoint task claim 1", dev);
    await provide(project);
  },
});

const stop = async (project, text = "All done.") =>
  (await project.hook("dev", { kind: "turn_end", text })).reply?.reason ?? null;

test("at its start an agent learns its seat and its task, or that it is unbound", async ({ project }) => {
  const greeting = async (agent) => (await project.hook(agent, { kind: "session_start" })).reply.context;
  expect(await greeting("dev")).toMatch(/hold the seat DEV[^]*Retries[^]*Deliver `a.txt`/);
  expect(await greeting("stranger")).toMatch(/unbound[^]*Do what your user asks/);
  expect(await greeting("stranger")).not.toContain("_inbox");
});

test("at its start an agent is pointed to the rules, its threads and its handoffs", async ({ project }) => {
  const greeting = async (agent) => (await project.hook(agent, { kind: "session_start" })).reply.context;
  await project.sh(
    "printf 'quarantine: true\\nrules: { source: RULES.md }\\n' >> holdpoint.yaml && holdpoint config accept",
  );
  expect(await greeting("dev")).not.toContain("Read first");

  project.write("RULES.md");
  await project.sh("holdpoint handoff send --to DEV --topic 'Walrus limits' -m 'Ask the walrus'", { as: "qa" });
  const told = await greeting("dev");
  expect(told).toMatch(/1\. .*`RULES.md`.*\n2\. Your 1 LIVE thread.*\n3\. Your 1 unread handoff[^]*Your task/);
  expect(told).not.toMatch(/walrus/i);
  await project.sh(`holdpoint handoff read ${/handoff: (\w+)/.exec(told)?.[1]}`, dev);
  expect(await greeting("dev")).not.toContain("unread");
  expect(await greeting("stranger")).toMatch(/`RULES.md`\.\n\nWrite only in `_inbox\/YYYY.*intended_destination/);
});

test("a false done is pushed back twice, however often it is reported", async ({ project }) => {
  expect(await stop(project, "Still thinking.")).toBeNull();
  await project.sh("holdpoint report 1 -m Done", dev);
  expect(await stop(project)).toMatch(/incomplete[^]*- commit: [^]*- files: Missing `a.txt`/);
  expect(await stop(project)).not.toBeNull();
  await project.sh("holdpoint report 1 -m 'Really done'", dev);
  expect(await stop(project)).toBeNull();
});

test("a question, an honest blocked and a true done are never pushed back", async ({ project }) => {
  await project.sh("holdpoint report 1 -m Done", dev);
  expect(await stop(project, "Which limit should I use?\n\n1. Three\n2. Five")).toBeNull();
  expect(await stop(project, "用哪个上限？")).toBeNull();
  await project.sh("holdpoint report 1 -m 'No database' --status blocked", dev);
  expect(await stop(project)).toBeNull();
  await project.commit({ "a.txt": "a" });
  await project.sh("holdpoint report 1 -m Done", dev);
  expect(await stop(project)).toBeNull();
});

test("a block is told once", async ({ project }) => {
  await project.sh("holdpoint block 1 -m 'Add a limit'", { as: "pm" });
  expect(await stop(project)).toMatch(/PM sent TASK-\S+ back to you: Add a limit/);
  expect(await stop(project)).toBeNull();
});
