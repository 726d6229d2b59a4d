import fs from "node:fs";
import { expect, test } from "@/e2e/support/fixtures";
import { connectAs } from "@/e2e/support/mcp";
import { PROGRAM, type Sandbox } from "@/e2e/support/sandbox";
import { TOOLS } from "@/lib/tools/tools";
import { inTerminal } from "./terminal";

const dev = { as: "dev" };
const changed = (project: Sandbox) => project.sh("git status --porcelain -uall");

async function connection(project: Sandbox, wanted: string) {
  return (await project.json(["connections"])).find(({ tool }) => tool === wanted);
}

for (const tool of TOOLS) {
  test(`${tool}: connect does what it showed, can be repeated, and disconnect leaves nothing`, async ({ project }) => {
    const before = project.list(".");
    const { changes } = await project.json(["connect", tool, "--dry-run"]);
    expect(await changed(project)).toBe("");
    expect(await project.json(["connect", tool])).toMatchObject({ applied: true, changes });
    expect((await changed(project)).split("\n")).toEqual(
      changes.flatMap(({ path }) => (path.includes(".local.") ? [] : `?? ${path}`)).sort(),
    );
    expect(await connection(project, tool)).toMatchObject({ state: "connected", lastEvent: null });
    expect(await project.json(["connect", tool])).toMatchObject({ changes: [] });

    await project.json(["disconnect", tool]);
    expect(project.list(".")).toEqual(before);
    expect(await connection(project, tool)).toMatchObject({ state: "not_connected" });
  });
}

test("files as people keep them come back byte for byte", async ({ project }) => {
  fs.symlinkSync("AGENTS.md", project.path("CLAUDE.md"));
  await project.sh("git add CLAUDE.md");
  await project.commit({
    ".claude/settings.local.json":
      '\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": [{ "hooks": [{ "command": "say" }] }]\r\n\t}\r\n}',
    ".mcp.json": "{}\n",
    ".gemini/settings.json": '{\n  // 主题\n  "theme": "dark" // at night\n}\n',
    ".codex/config.toml": '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.docs]\r\ncommand = "docs"\r\n',
    "AGENTS.md": "# 规则\nBe brief.",
    "GEMINI.md": "",
  });
  fs.chmodSync(project.path(".gemini/settings.json"), 0o600);
  for (const tool of TOOLS) await project.json(["connect", tool]);
  expect(project.read(".claude/settings.local.json")).toMatch(/^\uFEFF[^]*"say"[^]*hook claude/);
  expect(project.read(".claude/settings.local.json") + project.read(".codex/config.toml")).not.toMatch(/[^\r]\n/);
  expect(fs.statSync(project.path(".gemini/settings.json")).mode & 0o777).toBe(0o600);

  await project.json(["disconnect", "claude"]);
  expect(await connection(project, "codex")).toMatchObject({ state: "connected" });
  for (const tool of TOOLS) await project.json(["disconnect", tool]);
  expect(await changed(project)).toBe("");
});

test("a file that cannot be edited is named, and no file is touched", async ({ project }) => {
  const refused = async (tool: string) => (await project.refusal(["connect", tool])).message;
  await project.commit({ ".mcp.json": '{\n  "mcpServers": {,\n}', ".codex/config.toml": "a = 1\nb =\n" });
  project.write("GEMINI.md", Buffer.from("\uFEFFRules", "utf16le"));
  fs.symlinkSync(`${project.base}/home`, project.path(".cursor"));
  await project.sh("git add -A && git commit -qm Settings");

  expect(await refused("claude")).toContain(".mcp.json: line 2 is not JSON");
  expect(await refused("codex")).toContain(".codex/config.toml: line 2 is not TOML");
  expect(await refused("gemini")).toContain("GEMINI.md: it is not saved as UTF-8");
  expect(await refused("cursor")).toContain("leads out of the project");
  expect(await changed(project)).toBe("");
  expect(await connection(project, "claude")).toMatchObject({ state: "unreadable" });
});

test("only ADMIN connects, and only a known tool", async ({ project }) => {
  for (const command of ["connect", "disconnect"])
    expect(await project.refusal([command, "claude"], dev)).toMatchObject({ code: "not_admin" });
  expect(await project.refusal(["connect", "vim"])).toMatchObject({
    status: 2,
    message: expect.stringContaining("codex"),
  });
});

test("in a terminal it shows its plan and asks first", async ({ project }) => {
  const declined = inTerminal(project, "holdpoint connect codex");
  await declined.answer("Go ahead?", "no\r");
  expect((await declined.ended()).screen).toMatch(/create +\.codex\/hooks\.json[^]*Nothing was changed/);
  expect(await changed(project)).toBe("");
  expect((await inTerminal(project, "holdpoint connect codex --yes").ended()).screen).toContain("/hooks");
  const agreed = inTerminal(project, "holdpoint disconnect codex");
  await agreed.answer("Go ahead?", "y\r");
  await agreed.ended();
  expect(await changed(project)).toBe("");
});

test("the hook runs with nothing on the PATH, and doctor shows its events and faults", async ({ project }) => {
  await project.json(["connect", "claude"]);
  expect(await project.sh("holdpoint doctor")).toMatch(/Claude Code +connected +none yet/);
  const { command } = JSON.parse(project.read(".claude/settings.local.json")).hooks.UserPromptSubmit[0].hooks[0];
  const payload = { session_id: "s1", cwd: project.root, hook_event_name: "UserPromptSubmit", prompt: "Hello" };
  for (const input of [JSON.stringify(payload), "not JSON"])
    await project.spawn("/bin/sh", ["-c", command], { input, env: { PATH: "/nowhere" } });

  expect(await connection(project, "claude")).toMatchObject({ lastEvent: { agent: "s1" }, faults: { length: 1 } });
  expect(await project.sh("holdpoint doctor")).toMatch(/from s1[^]*Its hook failed at .*not JSON/);
});

test("hooks outlive a move of Node or Holdpoint, and doctor says when they cannot", async ({ project }) => {
  await project.json(["connect", "gemini"]);
  const { command } = JSON.parse(project.read(".gemini/settings.json")).hooks.BeforeAgent[0].hooks[0];
  const launcher = "../home/.local/share/holdpoint/bin/holdpoint";
  const current = project.read(launcher);
  for (const [session_id, gone] of Object.entries({ node: process.execPath, holdpoint: PROGRAM })) {
    project.write(launcher, current.replaceAll(gone, "/gone"));
    const input = JSON.stringify({ session_id, hook_event_name: "BeforeAgent" });
    await project.spawn("/bin/sh", ["-c", command], { input });
    expect(await connection(project, "gemini")).toMatchObject({ state: "connected", lastEvent: { agent: session_id } });
  }
  project.write(launcher, "#!/bin/sh\necho No Node >&2; exit 1\n");
  expect(await project.sh("holdpoint doctor", { cold: true })).toMatch(/did not reach the stream: No Node/);
});

test("one connect, from any worktree, covers present and future ones and leaves them clean", async ({ project }) => {
  await project.sh("git worktree add -q ../early");
  for (const tool of TOOLS) await project.json(["connect", tool], { cwd: "../early" });
  await project.sh("git worktree add -q ../late");
  for (const cwd of ["../early", "../late"]) {
    expect(project.read(`${cwd}/.gemini/settings.json`)).toBe(project.read(".gemini/settings.json"));
    expect(await project.sh("git status --porcelain", { cwd })).toBe("");
  }
  expect(project.read(".codex/hooks.json")).toContain("hook codex");
  expect(project.list(".")).not.toContain("CLAUDE.md");
  fs.rmSync(project.path("../late/.gemini/settings.json"));
  expect((await connection(project, "gemini")).why).toMatch(/No hooks in \S+late/);
  for (const tool of TOOLS) await project.json(["disconnect", tool]);
  expect(project.list("../early")).not.toContain(".gemini");
  expect(fs.existsSync(project.path(".git/hooks/post-checkout"))).toBe(false);
});

test("under core.hooksPath, a new worktree is connected by a recent git, or else by launch", async ({ project }) => {
  await project.sh("git config core.hooksPath .husky");
  const config = project.read(".git/config");
  await project.sh("holdpoint connect gemini --yes && git worktree add -q ../late");
  const [major, minor] = (await project.sh("git version")).match(/\d+/g).map(Number);
  expect(fs.existsSync(project.path("../late/.gemini"))).toBe(major > 2 || minor >= 54);
  await project.sh("holdpoint launch DEV.2 -- test -f .gemini/settings.json", { cwd: "../late" });
  await project.json(["disconnect", "gemini"]);
  expect(project.read(".git/config")).toBe(config);
  expect(project.list(".")).not.toContain(".husky");
});

test("over MCP, a check runs in the worktree that the agent has entered", async ({ project }) => {
  await project.commit({ "holdpoint.yaml": 'checks: { tests: "test ! -f broken" }\n' });
  await project.sh("holdpoint config accept && git worktree add -q ../own && touch ../own/broken");
  await project.sh("holdpoint task new --to DEV --title Retries --check tests");
  const payload = { session_id: "dev", cwd: project.path("../own"), hook_event_name: "PreToolUse" };
  const input = JSON.stringify({ ...payload, tool_name: "mcp__holdpoint__check", tool_use_id: "c1", tool_input: {} });
  await project.json(["hook", "claude"], { input });
  const call = await connectAs(project, "dev");
  await call("task_claim", { task: "1" });
  expect(await call("check", { task: "1" })).toMatchObject({ runs: [{ result: "failed" }] });
});

test("the person in an IDE's terminal is ADMIN, and an agent's shell is not", async ({ project }) => {
  const seat = async (env) => (await project.json(["whoami"], { env: { CLAUDECODE: "1", ...env } })).seat;
  expect(await seat({})).toBe("ADMIN");
  for (const name of ["CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID", "AI_AGENT"])
    expect(await seat({ [name]: "1" })).not.toBe("ADMIN");
});

test("connecting during a task spoils none of its evidence, but the author's own edit does", async ({ project }) => {
  await project.commit({ "holdpoint.yaml": 'checks: { tests: "true" }\n' });
  await project.sh(`holdpoint config accept
    holdpoint task new --to DEV --title Retries --file "**" --untouched "*.md" --untouched ".claude/**"`);
  await project.json(["task", "claim", "1"], dev);
  await project.commit({ "src/retry.ts": "retry" });
  for (const tool of TOOLS) await project.json(["connect", tool]);
  expect(await project.json(["check", "1"], dev)).toMatchObject({ note: null });
  await project.json(["report", "1", "-m", "Done", "--commit", "HEAD"], dev);
  expect(await project.json(["evidence", "1"])).toMatchObject({ complete: true });

  project.write(".claude/settings.json", "{}");
  expect((await project.json(["evidence", "1"])).diagnostics).toContain("forbidden_path_changed");
});

test("private settings stay private when they are edited", async ({ project }) => {
  project.write(".mcp.json", "{}\n");
  const files = [".mcp.json", "holdpoint.yaml"].map((name) => project.path(name));
  for (const file of files) fs.chmodSync(file, 0o600);
  await project.json(["connect", "claude", "--enforce"]);
  expect(files.map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});
