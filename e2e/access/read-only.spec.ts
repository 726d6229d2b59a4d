import fs from "node:fs";
import { expect, test } from "@/e2e/support/fixtures";
import { callerOf, fieldsOf, filesIn, fill, TABLE } from "./support";

/** Each command with its least input, and with each of its switches. */
const callsAbout = (task) =>
  TABLE.flatMap(([command, spec]) => {
    const { input, switches } = fieldsOf(spec, task);
    return [null, ...switches].map((on) => ({
      command,
      input: on ? { ...input, [on]: true } : input,
      writes: spec.writes || spec.adminFlags?.some((flag) => flag === on),
      terminalOnly: spec.terminalOnly,
    }));
  });

for (const fcop of [3, 4] as const) {
  test.describe(`FCoP ${fcop}`, () => {
    test.use({ fcop });

    test("no command changes a file through a read-only server", async ({ project }) => {
      const task = await fill(project);
      // Each of these invites a write: caches to rebuild, a run to note, and an index that git would refresh.
      await project.hook("dev", { kind: "shell", command: "cat said.txt", exit: 0 });
      fs.rmSync(project.path(".holdpoint/cache"), { recursive: true, force: true });
      fs.utimesSync(project.path("README.md"), 1, 1);
      const before = filesIn(project.root);

      const call = await callerOf(project, "--read-only");
      for (const { command, input, writes, terminalOnly } of callsAbout(task)) {
        const { error } = await call(command, input);
        const refusal = terminalOnly ? "usage" : writes ? "read_only" : undefined;
        const expected = command === "action diff" ? "not_found" : refusal;
        expect.soft(error?.code, `${command} ${JSON.stringify(input)}: ${error?.message}`).toBe(expected);
      }
      expect(filesIn(project.root)).toEqual(before);
    });
  });
}
