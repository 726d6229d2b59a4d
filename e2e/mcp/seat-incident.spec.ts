import { expect, test } from "../support/fixtures";
import { connect } from "../support/mcp";

test("a seat given up, through two real MCP clients", async ({ folder }) => {
  await folder.sh("git init -qb main && holdpoint init --yes && holdpoint seat assign PM a");
  const team = folder.read("fcop/fcop.json");
  const seats = () => folder.json(["seat", "list"]);
  const holderOf = async (name) => (await seats()).seats.find(({ seat }) => seat === name).holder;
  const a = await connect(folder, { name: "claude-code", env: { CLAUDE_CODE_SESSION_ID: "a" } });
  const b = await connect(folder, { name: "codex-mcp-client", meta: { sessionId: "b" } });

  await test.step("B starts with no role", async () => {
    expect(await a("whoami")).toMatchObject({ agent: "a", seat: "PM" });
    expect(await b("whoami")).toMatchObject({ agent: "b", kind: "unbound" });
    expect((await seats()).unbound).toMatchObject([{ agent: "b", tool: "codex" }]);
  });

  await test.step("ADMIN gives B the slot PM.TEMP, and writes its task by hand", async () => {
    await folder.json(["seat", "assign", "PM.TEMP", "b"]);
    folder.write(
      "fcop/_lifecycle/inbox/TASK-20260425-001-ADMIN-to-PM.TEMP.md",
      "---\nprotocol: fcop\nversion: 1\nsender: ADMIN\nrecipient: PM.TEMP\nsubject: Stand in for PM\n---\n",
    );
    expect((await seats()).seats.slice(0, 2)).toMatchObject([{ seat: "PM" }, { seat: "PM.TEMP", holder: "b" }]);
    expect(folder.read("fcop/fcop.json")).toBe(team);
    expect(await b("wait")).toMatchObject({ errands: [{ kind: "task", task: { id: "TASK-20260425-001" } }] });
  });

  await test.step("B dispatches, acting as PM", async () => {
    const task = await b("task_new", { to: "OPS", title: "Restart the queue" });
    expect(task).toMatchObject({ sender: "PM", actingSeat: "PM.TEMP" });
    expect(folder.read(task.path)).toMatch(/^sender: PM$[^]*PM\.TEMP/m);
  });

  await test.step("A calls itself PM.TEMP", async () => {
    expect(await a("seat_declare", { seat: "PM.TEMP" })).toMatchObject({ error: { code: "seat_conflict" } });
    expect((await seats()).conflicts).toMatchObject([{ seat: "PM.TEMP", agent: "a", holder: "b" }]);
    expect(await holderOf("PM.TEMP")).toBe("b");
  });

  await test.step("A withdraws, and gives up PM as well", async () => {
    expect(await a("seat_vacate")).toMatchObject({ conflicts: [] });
    expect((await folder.json(["seat", "history", "PM.TEMP"])).at(-1)).toMatchObject({
      agent: "a",
      outcome: "retracted",
    });
    expect(await holderOf("PM")).toBeNull();
  });

  await test.step("A may read, but not dispatch", async () => {
    expect((await seats()).unbound).toMatchObject([{ agent: "a" }]);
    expect((await a("task_list")).tasks).toHaveLength(2);
    expect(await a("task_new", { to: "DEV", title: "More" })).toMatchObject({ error: { code: "unbound" } });
  });
});
