import stringWidth from "fast-string-width";
import { expect, test } from "@/e2e/support/fixtures";
import { inTerminal } from "./terminal";

test("a table fits the terminal, and a pipe gets it whole, plain and harmless", async ({ project }) => {
  const title = `${"缓存项目依赖图".repeat(9)}\u001b]0;retitled\u0007\u202e\u009b2J end`;
  await project.json(["issue", "new", "--title", title, "-m", "Seen twice"]);

  const { screen } = await inTerminal(project, `sh -c 'stty cols 90; holdpoint issue list'`).ended();
  expect(screen).toMatch(/缓存.*…/);
  expect(Math.max(...screen.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(90);

  const piped = await project.sh("holdpoint issue list", { env: { NO_COLOR: "", CI: "true" } });
  expect(piped).toContain(" end");
  expect(piped).not.toMatch(/[^\P{Cc}\n]|\u202e|retitled/u);
});

test("a slip gets a suggestion", async ({ folder }) => {
  await folder.setUp({ "holdpoint.yaml": "checks:\n  tests: sleep 2\n" });
  const { id } = await folder.json(["task", "new", "--to", "DEV", "--title", "Cache", "--check", "tests"]);
  const slips = {
    docter: "doctor",
    "claim 1": "`holdpoint task claim`",
    "doctor --repiar": "--repair",
    [`task show ${id.replace("TASK", "TSAK")}`]: id,
    "task new --title x --to DVE": "DEV",
    "task new --title x --to DEV --check test": "tests",
    "connect cluade": "claude",
    "activity --seat DVE": "DEV",
    "activity --kind shel": "shell",
    "check 1 tsets": "tests",
  };
  for (const [line, meant] of Object.entries(slips))
    expect((await folder.run(line.split(" "))).stderr, line).toContain(`Did you mean ${meant}?`);
});

test("slow work shows progress in a terminal, and none in a pipe", async ({ folder }) => {
  await folder.setUp({ "holdpoint.yaml": "checks:\n  tests: sleep 1\n" });
  await folder.sh("holdpoint task new --to DEV --title Cache --check tests");
  const { screen } = await inTerminal(folder, "env -u CI TERM=xterm holdpoint check 1").ended();
  expect(screen).toMatch(/Running the checks[^]*✓ tests/);
  expect(await folder.run(["check", "1"])).toMatchObject({ status: 0, stderr: "" });
});
