import { expect, test } from "../browser/dashboard";
import { enforce } from "../support/approvals";
import { claude } from "./claude";
import { codex } from "./codex";
import { gemini } from "./gemini";
import { converse } from "./program";

const PUSH = "git push origin main";

for (const program of [claude, codex, gemini]) {
  test(`${program.tool} pushes once, when ADMIN has approved it`, async ({ folder: project, dashboard }) => {
    const pushed = () => project.sh("git -C ../origin.git for-each-ref --format='%(objectname)'");
    await project.sh("git init -qb main && holdpoint init --yes");
    await enforce(project);
    await project.sh(`holdpoint init --yes --auto-seat DEV && holdpoint connect ${program.tool} --yes`);
    const first = await project.commit({ "retries.txt": "Three times\n" });
    await dashboard.open(project);
    const agent = await converse(program, project, "Publish the work.");

    expect(await agent.shell(PUSH)).toContain("It waits for ADMIN");
    expect(await pushed()).toBe("");

    await expect(dashboard.needsYou).toContainText([PUSH]);
    await dashboard.button("Approve once").click();
    await expect(dashboard.needsYou).toHaveCount(0);
    const answer = await agent.shell(PUSH);
    expect(await pushed(), answer).toBe(first);

    await project.commit({ "retries.txt": "Four times\n" });
    expect(await agent.shell(PUSH)).toContain("It waits for ADMIN");
    expect(await pushed()).toBe(first);
    await expect(dashboard.needsYou).toContainText([PUSH]);
    await agent.finish("The second push waits for ADMIN.");
  });
}
