import type { Sandbox } from "@/e2e/support/sandbox";

/** A suite for Node's own runner, with so many passing tests. */
export function suite(name: string, passing: number, ...failing: string[]): string {
  return [
    `import { test } from "node:test";`,
    ...Array.from({ length: passing }, (_, index) => `test("${name} ${index + 1}", () => {});`),
    ...failing.map((title) => `test("${title}", () => { throw new Error("Not so"); });`),
    "",
  ].join("\n");
}

export const NODE_TESTS = {
  run: "node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml",
  junit: "junit.xml",
};

/** Commits these checks as the project's settings, and puts them in force. */
export async function configure(project: Sandbox, checks: Record<string, string | typeof NODE_TESTS>): Promise<void> {
  await project.commit({ "holdpoint.yaml": `${JSON.stringify({ checks }, null, 2)}\n` }, "Name the checks");
  await project.json(["config", "accept"]);
}
