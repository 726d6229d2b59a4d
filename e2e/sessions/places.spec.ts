import { send, stream } from "../agents/support";
import { GREEN, SOURCE, source, suite, TESTS } from "../proof/shop";
import { expect, test } from "../support/fixtures";
import { Agent, shown, withSessions } from "./agent";

const BROKEN = source(SOURCE.total, SOURCE.broken, SOURCE.tax);
const FIXED = {
  ...source(SOURCE.total, SOURCE.discount, SOURCE.tax),
  ...suite(TESTS.total, TESTS.discount, TESTS.tax),
};
const SETTINGS = { "holdpoint.yaml": "checks: { tests: 'node --test test/*.test.js' }\n" };

/** Breaks a test and is sent back, fixes it, and is let go. */
async function breakAndFix(agent: Agent, afterEdit = async () => {}) {
  await agent.prompt("Add tax");
  await agent.write(BROKEN);
  await afterEdit();
  expect(await agent.stop()).toContain("takes a tenth off");
  await agent.write(FIXED);
  await afterEdit();
  expect(await agent.stop()).toBeNull();
  expect(await agent.folder.json(["task", "list", "--all"])).toHaveLength(1);
  expect((await agent.folder.json(["evidence", "1"])).verdict).toBe("proven");
}

test("a session in a repository with no commit @slow", async ({ folder }) => {
  for (const [file, text] of Object.entries({ ...GREEN, ...SETTINGS })) folder.write(file, text);
  await folder.sh("git init -qb main; holdpoint init --yes --sessions");
  await breakAndFix(new Agent(folder));
});

test("a session in a sub-folder lands, signed, on a branch that is not checked out @slow", async ({ folder }) => {
  folder.write("../.gitignore", "/*\n!/orders-api\n");
  folder.write("holdpoint.yaml", SETTINGS["holdpoint.yaml"]);
  // In a repository, `init` would choose its top.
  await folder.sh("holdpoint init --yes --sessions; git init -qb main ..; git add -A");
  await folder.commit(GREEN);
  folder.write("../bin/sign", `#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho Signed\n`);
  await folder.sh(`git switch -qc side; chmod +x ../bin/sign
    git config commit.gpgSign true; git config gpg.program sign`);
  await breakAndFix(new Agent(folder));
  const status = await folder.sh("git status --porcelain src test");
  await folder.sh("holdpoint accept 1; holdpoint land 1");
  expect(await folder.sh("git diff --name-only side main")).toBe(
    "orders-api/src/cart.js\norders-api/test/cart.test.js",
  );
  expect(await folder.sh("git cat-file commit main")).toContain("gpgsig Signed");
  expect(await folder.sh("git status --porcelain src test")).toBe(status);
});

test("a session whose agent commits @slow", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await breakAndFix(agent, () => agent.sh("git commit -qm Tax src test"));
});

test("a session's task that is blocked goes on, and is checked again @slow", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Add tax");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await agent.stop();
  await folder.json(["block", "1", "-m", "Test it"]);
  await breakAndFix(agent);
});

test("a secret in a prompt is stored nowhere, even where the title cuts it @slow", async ({ folder }) => {
  const agent = await withSessions(folder, GREEN);
  const token = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
  await agent.prompt(`${"给购物车加税，".repeat(11)} ${token}`);
  await agent.write({ "src/a.js": "1;\n" });
  await agent.stop();
  expect((await shown(folder)).title).toMatch(/^给购物车加税/);
  await folder.sh("holdpoint accept 1; holdpoint land 1");
  expect(await folder.sh(`git log | grep ${token.slice(0, 14)} || grep -rl ${token.slice(0, 14)} . ~ || true`)).toBe(
    "",
  );
});

test("what a hook added to Gemini CLI's prompt is no part of it", async ({ folder }) => {
  await withSessions(folder, GREEN);
  const prompt = "<hook_context>Holdpoint watches\nthis project.</hook_context>\n\nAdd tax";
  await send(folder, "gemini", { hook_event_name: "BeforeAgent", prompt });
  expect(await stream(folder, "prompt")).toMatchObject([{ text: "Add tax" }]);
});
