import { expect, test } from "../support/fixtures";

const ACTIVITY = ".holdpoint/activity";
const DAY_MS = 86_400_000;
const ago = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
const log = (days: number, agent: string) => `${ACTIVITY}/${ago(days).slice(0, 10)}/${agent}.jsonl`;

/** Moves what the ledger witnessed in the last minutes into the past. */
function backdate(project, days: number) {
  const moved = (text, at) => (at > ago(1) ? `"at":"${new Date(Date.parse(at) - days * DAY_MS).toJSON()}"` : text);
  project.write(".holdpoint/ledger.jsonl", project.read(".holdpoint/ledger.jsonl").replace(/"at":"([^"]+)"/g, moved));
}

test("prune removes old activity, but none that an open task or a judgment relies on", async ({ project }) => {
  await project.sh("holdpoint task new --to QA --title Judged && holdpoint task new --to DEV --title Open");
  await project.sh("holdpoint task claim 1", { as: "qa" });
  await project.sh("holdpoint task cancel 1 -m 'Not needed'");
  backdate(project, 40);
  await project.sh("holdpoint task claim 2", { as: "dev" });
  backdate(project, 20);

  const said = (days) => ({ kind: "message", text: "Looking", at: ago(days) });
  await project.hook("qa", said(50), said(40), said(30), said(15), said(0));
  await project.hook("dev", said(40), { kind: "shell", command: "make deploy", at: ago(15) });
  await project.hook("pm", { kind: "edit", path: "README.md", at: ago(15) });
  const [gone, needed] = [
    [log(50, "qa"), log(40, "dev"), log(30, "qa"), log(15, "qa")],
    [log(40, "qa"), log(15, "dev"), log(15, "pm")],
  ];
  const files = async () => (await project.sh(`find ${ACTIVITY} -type f`)).split("\n").sort();
  const evidence = async () => JSON.parse((await project.run(["--json", "evidence", "2"])).stdout).rows;
  const [before, rows] = [await files(), await evidence()];
  expect(JSON.stringify(rows)).toContain("make deploy");

  project.write("holdpoint.yaml", "retention: 7\n");
  expect(await project.sh("holdpoint prune")).toContain("all activity is kept");
  await project.sh("holdpoint config accept");
  expect((await project.refusal(["prune"], { as: "pm" })).code).toBe("not_admin");
  const preview = await project.sh("holdpoint prune --dry-run");
  expect(preview).toMatch(/Would remove 4 logs[^]*qa\.jsonl.*\(judged\)[^]*dev\.jsonl.*\(open\)/);

  const ledger = project.read(".holdpoint/ledger.jsonl");
  project.write(".holdpoint/ledger.jsonl", `${ledger}damaged\n`);
  expect((await project.refusal(["prune"])).message).toContain("Nothing was removed");
  project.write(".holdpoint/ledger.jsonl", ledger);
  expect(await files()).toEqual(before);

  const { removed, kept, recent } = await project.json(["prune"]);
  expect([removed, kept].map((logs) => logs.map(({ path }) => path))).toEqual([gone, needed]);
  expect(recent).toBe(1);
  expect(await files()).toEqual([...needed, log(0, "qa")]);
  expect(project.list(ACTIVITY)).toHaveLength(3);
  expect(await evidence()).toEqual(rows);
  expect(await project.sh("holdpoint prune")).toContain("Nothing to remove");
});

test("prune bounds what a finished task keeps, in the backup too, and its evidence stays as it was", async ({
  project,
}) => {
  project.write("holdpoint.yaml", "retention: 7\nchecks: { tests: seq 9000 }\n");
  await project.sh("holdpoint config accept && holdpoint task new --to DEV --title Long --no-commit");
  await project.sh("holdpoint task claim 1", { as: "dev" });
  backdate(project, 1.1);
  const looks = Array.from({ length: 300 }, (_, step) => ({
    kind: "shell",
    command: `cat ${step}`,
    exit: 0,
    output: "line\n".repeat(100),
    at: ago(21.05),
  }));
  await project.hook("dev", ...looks);
  await project.sh("for run in 1 2 3; do holdpoint check 1; done; holdpoint report 1 -m Done", { as: "dev" });
  await project.sh("holdpoint accept 1");
  const ledger = project.read(".holdpoint/ledger.jsonl");
  const earlier = (_, at) => `"at":"${new Date(Date.parse(at) - 20 * DAY_MS).toJSON()}"`;
  project.write(".holdpoint/ledger.jsonl", ledger.replace(/"at":"([^"]+)"/g, earlier));
  const before = await project.json(["evidence", "1"]);

  expect(await project.sh("holdpoint prune --dry-run")).toMatch(/Would cut .* from 1 log[^]*output of 1 old run/);
  expect(project.read(log(21.05, "dev")).length).toBeGreaterThan(200_000);
  await project.sh("holdpoint prune");
  for (const place of [".", ".git/holdpoint/backup"]) {
    expect(project.read(`${place}/${log(21.05, "dev")}`).length).toBeLessThanOrEqual(16_000);
    expect(project.list(`${place}/.holdpoint/output`)).toHaveLength(2);
  }
  expect(project.read(log(21.05, "dev"))).toContain("cat 299");
  expect(await project.json(["evidence", "1"])).toEqual(before);
  expect(await project.sh("holdpoint prune")).toContain("Nothing to remove");
});
