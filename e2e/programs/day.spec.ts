import { expect, test } from "../support/fixtures";
import { claude } from "./claude";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";
import { opencode } from "./opencode";
import { converse } from "./program";

for (const program of [copilot, opencode, claude, codex, gemini]) {
  const { tool } = program;

  test(`${tool} is known, guarded and recorded once, and hears a block in mid-turn`, async ({ folder: project }) => {
    await project.sh("git init -qb main");
    await project.commit({ "holdpoint.yaml": "auto_seat: DEV\nguard: enforce\n", "AGENTS.md": "Prefer tabs.\n" });
    // Copilot CLI runs Claude Code's hooks too.
    await project.sh(`holdpoint init --yes && holdpoint connect claude --yes && holdpoint connect ${tool} --yes
      git add -A && git commit -qm "Add Holdpoint"
      holdpoint task new --to DEV --title Retries --file retries.txt`);
    const agent = await converse(program, project, "Do the task in your inbox.");
    expect(agent.opening).toContain("you hold the seat DEV.1");
    if (tool === "claude") expect(agent.opening).toMatch(/^(?=.*Prefer tabs)(?=.*Holdpoint records the work)/s);
    expect(await agent.shell("holdpoint whoami")).toContain("DEV.1");
    await agent.mcp("task_claim", { task: "1" });
    await agent.write("retries.txt", "Three times\n");
    await agent.shell("ls missing");
    expect(await agent.shell("git push origin main")).toContain("It waits for ADMIN");
    await agent.mcp("report", { task: "1", message: "Delivered." });
    await project.sh(`holdpoint block 1 -m "Commit it first"`);
    expect(await agent.shell("echo next")).toContain("Commit it first");
    await agent.mcp("report", { task: "1", message: "I cannot.", status: "blocked" });
    await agent.finish("I gave up.");

    const events = (await project.sh("holdpoint activity --json")).split("\n").map((line) => JSON.parse(line));
    const of = (wanted) => events.filter(({ kind }) => kind === wanted);
    expect(of("shell").map(({ exit }) => exit.code ?? exit.kind)).toEqual([0, 2, "not_run", 0]);
    expect(of("tool").filter(({ name }) => name === "shell")).toEqual([]);
    expect(of("prompt")).toMatchObject([{ tool }]);
    expect(of("edit")).toMatchObject([{ path: "retries.txt" }]);
    expect(of("turn_end")).toMatchObject([{ text: "I gave up." }]);
  });
}
