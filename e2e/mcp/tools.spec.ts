import { expect, test } from "../support/fixtures";
import { connect, connectAs } from "../support/mcp";

test("PM, DEV and QA take a task to done through MCP alone", async ({ folder }) => {
  await folder.setUp({ "holdpoint.yaml": "checks: { tests: test -e retry.ts }\n" });
  const [pm, dev, qa] = await Promise.all(["pm", "dev", "qa"].map((agent) => connectAs(folder, agent)));
  const judge = async (action, more = {}) =>
    pm("judge", { action, task: "1", seen: (await pm("evidence", { task: "1" })).digest, ...more });

  const waiting = dev("wait");
  await pm("task_new", { to: "DEV", title: "Add retries", verifyBy: "QA" });
  expect(await waiting).toMatchObject({ errands: [{ kind: "task" }] });
  await dev("task_claim", { task: "1" });
  expect(await dev("report", { task: "1", message: "Done" })).toMatchObject({ evidence: { complete: false } });

  expect(await pm("wait")).toMatchObject({ errands: [{ kind: "claim" }] });
  expect(await judge("release")).toMatchObject({ error: { code: "evidence_incomplete" } });
  await judge("block", { message: "No commit" });
  expect(await dev("wait")).toMatchObject({
    errands: [{ kind: "judgment", text: expect.stringContaining("No commit") }],
  });
  expect(await dev("wait", { timeout: 0 })).toEqual({ errands: [] });

  await folder.commit({ "retry.ts": "retry\n" });
  expect(await dev("check", { task: "1" })).toMatchObject({ runs: [{ result: "passed" }] });
  await dev("report", { task: "1", message: "Done now", commit: ["HEAD"] });
  expect(await judge("release")).toMatchObject({ judgment: { record: { by: { channel: "mcp" } } } });
  expect(await pm("wait", { timeout: 0 })).toEqual({ errands: [] });

  const [{ task }] = (await qa("wait")).errands;
  await qa("task_claim", { task: task.id });
  await qa("check", { task: task.id, fresh: true });
  await qa("report", { task: task.id, message: "Verified" });
  expect(await pm("wait")).toMatchObject({ errands: [{ kind: "claim" }] });
  expect(await judge("accept")).toMatchObject({ task: { stage: "done", acceptance: "accepted" } });
  expect(await dev("wait")).toMatchObject({ errands: [{ text: expect.stringContaining("PM accepted") }] });
});

test("no caller is ADMIN, and no argument says who is calling", async ({ project }) => {
  for (const options of [{}, { env: { HOLDPOINT_AGENT: "ADMIN" } }, { name: "codex", meta: { sessionId: "admin" } }]) {
    const stranger = await connect(project, options);
    expect(await stranger("whoami")).toMatchObject({ kind: "unbound", agent: null });
    expect(await stranger("task_new", { to: "DEV", title: "Mine" })).toMatchObject({
      error: { code: "unbound", message: expect.stringContaining("holdpoint launch") },
    });
  }
  const dev = await connectAs(project, "dev");
  expect(await dev("whoami", { agent: "pm" })).toMatchObject({ error: { code: "usage" } });
  expect(await dev("seat_vacate", { seat: "PM" })).toHaveProperty("error");
  expect(await dev("seat_assign", { seat: "OPS", agent: "dev" })).toMatchObject({ error: { code: "usage" } });
});

test("a tool that was started from another's shell does not take that agent's seat", async ({ project }) => {
  const gemini = await connect(project, { name: "gemini-cli-mcp-client", env: { CLAUDE_CODE_SESSION_ID: "pm" } });
  expect(await gemini("whoami")).toMatchObject({ kind: "unbound" });
});

test("a judgment must say which evidence it saw, and refusals are errors in words", async ({ project }) => {
  await project.sh("holdpoint task start Mine --no-commit && holdpoint report 1 -m Done", { as: "dev" });
  const { client } = await connectAs(project, "pm");
  expect(await client.callTool({ name: "judge", arguments: { action: "accept", task: "1" } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("seen") }],
  });
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === "report").inputSchema.required).toEqual(["task", "message"]);
});

test("a wait ends when the seat is freed, and offers a task whose holder has gone", async ({ project }) => {
  await project.sh("holdpoint task start Mine", { as: "dev" });
  const waiting = project.refusal(["wait"], { as: "dev" });
  await project.sh("holdpoint seat vacate DEV && holdpoint seat assign DEV next");
  expect(await waiting).toMatchObject({ code: "unbound" });
  expect(await project.json(["wait"], { as: "next" })).toMatchObject({ errands: [{ kind: "task" }] });
});
