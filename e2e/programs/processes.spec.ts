import { expect, test } from "../support/fixtures";
import { PROGRAM } from "../support/sandbox";
import { claude } from "./claude";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";
import { opencode } from "./opencode";
import { converse } from "./program";

for (const program of [claude, codex, gemini, copilot, opencode]) {
  test(`${program.tool} is no ADMIN with its variables cleared`, async ({ project }) => {
    await project.sh(`holdpoint connect ${program.tool} --yes`);
    const agent = await converse(program, project, "Say who you are.");
    await agent.shell(`env -i '${process.execPath}' '${PROGRAM}' --json whoami | tee who.json`);
    expect(JSON.parse(project.read("who.json"))).toMatchObject({ seat: null });
    expect(await project.json(["whoami"])).toMatchObject({ seat: "ADMIN" });
    expect((await project.json(["seat", "list"])).unbound).toMatchObject([{ state: "working" }]);
    await agent.finish("An agent.");
  });
}
