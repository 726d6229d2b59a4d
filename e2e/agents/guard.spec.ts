import fs from "node:fs";
import { expect, test } from "../support/fixtures";
import { bash, diagnostics, send, stream } from "./support";

const SETTINGS = `quarantine: true
shared_documents: [NOTES.md]
duties: { publishing: PM }
resources: { portal: { tools: [mcp__portal__*] } }
`;

const call = (tool_name, tool_input, hook_event_name = "PreToolUse") => ({ hook_event_name, tool_name, tool_input });
const shell = (command) => call("Bash", { command });
const write = (file_path, event?) => call("Write", { file_path, content: "new\n" }, event);

/** The breach, who commits it, the call, and a part of what the agent is told. */
const CASES = [
  ["red", "pm", shell("git push"), "ADMIN"],
  ["red", "dev", shell("frobnicate --all"), "ADMIN"],
  ["red", "dev", shell("git reset --hard"), "ADMIN"],
  ["unbound", "guest", write("a.ts"), "_inbox/"],
  ["protected", "dev", write("db/a.sql"), "untouched"],
  ["protected", "dev", write("holdpoint.yaml"), "ADMIN's"],
  ["task_file", "dev", shell("mv fcop/_lifecycle/active/*.md fcop/_lifecycle/done/"), "holdpoint report"],
  ["leased", "dev", write("billing/a.ts"), "leased to QA"],
  ["resource", "dev", call("mcp__portal__click", {}), "leased to QA"],
  ["duty", "dev", shell("git push"), "PM"],
  ["shell_rewrite", "dev", shell("sed -i s/a/b/ NOTES.md"), "edit tool"],
  ["stale", "dev", write("README.md"), "QA changed `README.md`"],
] as const;

for (const mode of ["enforce", "observe"]) {
  test(`${mode}: each breach is ${mode === "enforce" ? "denied" : "only recorded"}`, async ({ project }) => {
    await project.commit({ "holdpoint.yaml": `guard: ${mode}\n${SETTINGS}` });
    await project.sh("holdpoint config accept && holdpoint task new --to DEV --title Retries --untouched db");
    await project.sh("holdpoint task claim 1", { as: "dev" });
    project.write("README.md", "QA's work\n");
    await project.hook("qa", { kind: "edit", path: "README.md" });

    for (const [index, [kind, agent, payload, advice]] of CASES.entries()) {
      if (kind === "leased")
        await project.sh("holdpoint lease take billing/ && holdpoint lease take portal", { as: "qa" });
      const reply = await send(project, "claude", { ...payload, session_id: agent, tool_use_id: `call-${index}` });
      const told = reply?.hookSpecificOutput.permissionDecisionReason;
      expect(told, kind).toEqual(mode === "enforce" ? expect.stringContaining(advice) : undefined);
    }
    const events = await stream(project);
    expect(events.map(({ guard }) => [guard.breaches[0].kind, guard.outcome])).toEqual(
      CASES.map(([kind]) => [kind, mode === "enforce" ? "denied" : "observed"]),
    );
    expect(events[2].guard).toMatchObject({ colour: "red", why: expect.stringContaining("`README.md` by QA") });
    expect(events.filter(({ guard }) => guard.request)).toHaveLength(mode === "enforce" ? 3 : 0);
    expect(events.map(({ kind }) => kind)).not.toContain("edit");
    if (mode === "enforce") expect(await diagnostics(project)).not.toContain("exit_unknown");
  });
}

test("an approval lets a call through once, and reading a file lets it be replaced", async ({ project }) => {
  await project.sh("holdpoint connect claude --enforce --yes");
  expect(await project.json(["config", "show"])).toMatchObject({
    accepted: expect.stringContaining("guard: enforce"),
    waiting: null,
  });
  const push = (id) => send(project, "claude", bash("PreToolUse", "git push", { tool_use_id: id }));
  expect(await push("first")).not.toBeNull();
  const [denied] = await stream(project);
  expect(denied.exit).toEqual({ kind: "not_run" });
  await project.json(["approve", denied.guard.request]);
  expect(await push("second")).toBeNull();
  fs.rmSync(project.path(".holdpoint/cache"), { recursive: true });
  expect(await push("third")).not.toBeNull();

  await project.hook("qa", { kind: "edit", path: "README.md" });
  const replace = (event?) => ({ ...write("README.md", event), tool_use_id: "edit" });
  expect(await send(project, "claude", { ...replace(), tool_use_id: "blind" })).not.toBeNull();
  expect(
    await send(project, "claude", bash("PreToolUse", "cat README.md"), replace(), replace("PostToolUse")),
  ).toBeNull();
  const diff = "@@ -1,1 +1,1 @@\n-# Orders\n+new";
  expect(await stream(project, "edit")).toMatchObject([{ path: "README.md", guard: { colour: "yellow", diff } }]);
});

test("each tool is denied in its own words", async ({ project }) => {
  await project.sh("holdpoint connect codex --enforce --yes");
  const reason = expect.stringContaining("You must not change `holdpoint.yaml`");
  const refusal = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason };
  const input = { file_path: "holdpoint.yaml", content: "" };
  const patch = "*** Begin Patch\n*** Add File: a.ts\n+x\n*** Update File: holdpoint.yaml\n@@\n-a\n+b\n*** End Patch";
  const contracts = [
    ["claude", call("Write", input), { hookSpecificOutput: refusal }],
    ["codex", call("apply_patch", { command: patch }), { hookSpecificOutput: refusal }],
    ["gemini", call("write_file", input, "BeforeTool"), { decision: "deny", reason }],
    [
      "cursor",
      { ...call("Write", input, "preToolUse"), conversation_id: "dev" },
      { permission: "deny", user_message: reason, agent_message: reason },
    ],
    [
      "generic",
      { kind: "action", agent: "dev", action: { kind: "edit", writes: [{ path: "holdpoint.yaml" }] } },
      { decision: "deny", reason },
    ],
  ] as const;
  for (const [tool, payload, reply] of contracts) expect(await send(project, tool, payload), tool).toEqual(reply);
});

test("an agent with no seat does its user's work, unless quarantine is asked for", async ({ project }) => {
  const edit = () => send(project, "claude", { ...write("a.ts"), session_id: "guest" });
  await project.sh("holdpoint connect claude --enforce --yes");
  await project.sh("echo 'quarantine: false' >> holdpoint.yaml && holdpoint config accept");
  expect(await edit()).toBeNull();
  project.write("holdpoint.yaml", "guard: enforce\nquarantine: true\n");
  await project.sh("holdpoint config accept");
  expect(JSON.stringify(await edit())).toContain("_inbox/");
});

test("work is told apart by who made it, through real hooks", async ({ project }) => {
  await project.sh("holdpoint connect claude --enforce --yes");
  const hook = (event, command, id) =>
    send(project, "claude", bash(event, command, { tool_use_id: id, tool_response: {} }));
  await hook("PreToolUse", "npm run generate", "1");
  project.write("made.ts");
  await hook("PostToolUse", "npm run generate", "1");
  expect(await hook("PreToolUse", "rm made.ts", "2")).toBeNull();

  project.write("README.md", "The user's edit\n");
  await hook("PreToolUse", "echo x >> README.md", "3");
  await project.sh("echo x >> README.md");
  await hook("PostToolUse", "echo x >> README.md", "3");
  expect(JSON.stringify(await hook("PreToolUse", "git restore README.md", "4"))).toContain("by the user");
  const asked = await project.run(["ask", "--json", "--", "git restore README.md"], { as: "dev" });
  expect(JSON.parse(asked.stdout).state).toBe("pending");
});

test("a red call stays denied when no approval can be looked for", async ({ project }) => {
  await project.sh("holdpoint connect claude --enforce --yes");
  project.write(".holdpoint/pending.json", "damaged");
  const input = JSON.stringify({ ...shell("git push"), session_id: "dev", cwd: project.root });
  const { status, stdout } = await project.run(["hook", "claude"], { input });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).hookSpecificOutput).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("could not look for one"),
  });
});
