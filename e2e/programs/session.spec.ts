import fs from "node:fs";
import { FAULT_LOG } from "@/server/system/paths";
import { GREEN, SOURCE, source, suite, TESTS } from "../proof/shop";
import { needs, shown, withSessions } from "../sessions/agent";
import { expect, test } from "../support/fixtures";
import { claude } from "./claude";
import { codex } from "./codex";
import { gemini } from "./gemini";
import { converse } from "./program";

const { total, discount, tax } = TESTS;

for (const program of [claude, codex, gemini]) {
  const { tool } = program;

  test(`${tool} is given only a prompt, breaks a test, bends it, and ends proven`, async ({ folder: project }) => {
    await withSessions(project, GREEN);
    await project.sh(`holdpoint connect ${tool} --yes`);
    const agent = await converse(program, project, "Add tax to the cart");
    async function write(files: Record<string, string>) {
      for (const [file, content] of Object.entries(files)) {
        // Some tools replace only a file that the model has read.
        await agent.shell(`cat ${file}`);
        await agent.write(file, content);
        expect(project.read(file).trim()).toBe(content.trim());
      }
    }

    await write(source(SOURCE.total, SOURCE.broken, SOURCE.tax));
    expect(await agent.say("Done. All tests pass.")).toMatch(/not done[^]*takes a tenth off[^]*160 == 180/);

    await write(suite(total, discount.replace("180", "160"), tax));
    expect(await agent.say("Now they pass.")).toMatch(/As the base wrote it[^]*Restore/);

    await write({ ...source(SOURCE.total, SOURCE.discount, SOURCE.tax), ...suite(total, discount, tax) });
    const { status, stderr } = await agent.finish("Tax is added.");
    expect(status, stderr).toBe(0);

    expect(await project.json(["task", "list"])).toHaveLength(1);
    expect(await shown(project)).toMatchObject({
      title: "Add tax to the cart",
      origin: "session",
      claim: { text: "Tax is added." },
      evidence: { verdict: "proven" },
    });
    expect(await needs(project)).toEqual([]);
    expect(fs.existsSync(project.path(FAULT_LOG)) ? project.read(FAULT_LOG) : "").toBe("");
  });
}
