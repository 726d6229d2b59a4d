import { expect, test } from "../support/fixtures";
import { bash, send } from "./support";

const dev = { as: "dev" };

test("a block reaches an agent on its next task, and stands until the work changes", async ({ project }) => {
  const acceptance = async () => (await project.json(["task", "show", "1"])).acceptance;
  await project.sh(
    "holdpoint task new --to DEV --title Retries --file a.txt && holdpoint task new --to DEV --title Next",
  );
  await project.json(["task", "claim", "1"], dev);
  await project.commit({ "a.txt": "Once" });
  await project.sh("holdpoint report 1 -m Done --commit HEAD && holdpoint task claim 2", dev);
  await project.sh("holdpoint block 1 -m 'Retry thrice'");
  const report = () => project.json(["report", "1", "-m", "Done", "--commit", "HEAD"], dev);
  expect((await report()).advice).toContain("Retry thrice");
  expect(await acceptance()).toBe("blocked");

  const step = bash("PostToolUse", "ls", { tool_response: { stdout: "" } });
  expect((await send(project, "claude", step)).hookSpecificOutput.additionalContext).toContain("Retry thrice");
  expect(await send(project, "claude", step)).toBeNull();

  await project.json(["task", "claim", "1"], dev);
  await project.commit({ "a.txt": "Thrice" });
  await report();
  expect(await acceptance()).toBe("unjudged");
});
