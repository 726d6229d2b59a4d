import { FAULT_LOG, LEDGER_FILE } from "@/server/system/paths";
import { attempt, enforce, pending } from "../support/approvals";
import { expect, test } from "../support/fixtures";

const PUSH = "git push origin main";

test.beforeEach(({ project }) => enforce(project));

test("an approval lets one of eight racing calls through, for that agent and that text alone", async ({ project }) => {
  test.slow();
  const [push, other] = [`TOKEN=first-secret ${PUSH}`, `TOKEN=other-secret ${PUSH}`];
  const race = (calls) => Promise.all(Array.from({ length: calls }, () => attempt(project, push)));
  const reasons = await race(2);
  const [{ request, ...asked }, ...more] = await pending(project);
  expect(more).toEqual([]);
  expect(reasons).toEqual([expect.stringContaining(request), expect.stringContaining(request)]);
  expect(asked).toMatchObject({ agent: "dev", folder: project.root, line: `TOKEN=[masked] ${PUSH}`, colour: "red" });

  expect(await project.refusal(["approve", request], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect(await project.refusal(["approve", request, "--always"])).toMatchObject({ code: "usage" });
  expect(await project.sh(`holdpoint approve ${request}`)).toMatch(/dev may do this once, until \d/);
  expect(await attempt(project, push, "qa")).toContain("waits for ADMIN");
  expect(await attempt(project, other)).toContain("waits for ADMIN");

  const passed = (await race(8)).filter((reason) => reason === null);
  // A hook that gives up says so only in its log.
  expect(passed, await project.sh(`cat ${FAULT_LOG} || true`)).toHaveLength(1);
  expect((await pending(project)).map(({ agent }) => agent)).toEqual(["qa", "dev", "dev"]);
  expect(await project.refusal(["approve", request])).toMatchObject({ code: "not_found" });
  expect(project.read(LEDGER_FILE)).not.toContain("-secret");
});

test("an approval expires or is taken back, and the agent hears why", async ({ project }) => {
  await attempt(project, PUSH);
  const [first] = await pending(project);
  await project.json(["approve", first.request, "--minutes", "0.00001"]);
  expect(await attempt(project, PUSH)).toContain("Your earlier approval expired");

  const [second] = await pending(project);
  await project.json(["approve", second.request]);
  expect(await project.json(["deny", second.request, "-m", "Wait for the review"])).toMatchObject({ requests: [] });
  expect(await attempt(project, PUSH)).toContain(`ADMIN denied request ${second.request}: “Wait for the review”`);
  expect(await pending(project)).toEqual([]);
});

test("an agent asks first, and ADMIN sees why and when the remote was fetched", async ({ project }) => {
  test.slow();
  const ask = (...words) => project.run(["ask", ...words], { as: "dev" });
  expect(await ask("--", "git", "status")).toMatchObject({ status: 0, stdout: expect.stringContaining("needs no") });
  expect(await ask("--", ...PUSH.split(" "))).toMatchObject({ status: 1 });
  const waiting = ask("--wait", "-m", "QA has signed off", "--", PUSH);
  await expect.poll(() => project.sh("holdpoint status"), { timeout: 30_000 }).toContain("QA has signed off");
  expect(await project.sh("holdpoint status")).toMatch(/│ git push origin main[^]*origin was never fetched/);
  await project.json(["approve", (await pending(project))[0].request]);
  expect(await waiting).toMatchObject({ status: 0, stdout: expect.stringContaining("ADMIN approved") });

  // A push is no fetch, and a fetch that brings nothing is one.
  await project.sh(PUSH);
  await ask("git push");
  await project.sh("git fetch -q origin");
  await ask("git push --tags");
  expect((await pending(project)).map(({ fetches }) => fetches)).toEqual([
    [{ remote: "origin", at: null }],
    [{ remote: "origin", at: expect.any(String) }],
  ]);
  expect(await attempt(project, PUSH)).toBeNull();
});

test("a standing rule is written beside a waiting edit, which goes on waiting", async ({ project }) => {
  expect(await attempt(project, "frobnicate --all")).toContain("waits for ADMIN");
  const edited = `${project.read("holdpoint.yaml")}auto_seat: PM\n`;
  project.write("holdpoint.yaml", edited);
  await project.json(["approve", (await pending(project))[0].request, "--always"]);

  expect(project.read("holdpoint.yaml")).toContain(edited);
  const { accepted, waiting } = await project.json(["config", "show"]);
  expect(accepted).not.toContain("auto_seat");
  for (const text of [accepted, waiting.text]) expect(text).toContain("command: frobnicate --all");
  expect(await attempt(project, "frobnicate --all")).toBeNull();
  expect(await attempt(project, "frobnicate --all", "qa")).toBeNull();
  expect(await attempt(project, "frobnicate --none")).toContain("waits for ADMIN");
});
