import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "../support/fixtures";
import { PROGRAM, type Sandbox } from "../support/sandbox";

const AGENT = { command: [process.execPath, path.join(__dirname, "scripted-agent.mjs")] };
const PATIENT = { timeout: 45_000 };

async function setUp(project: Sandbox, seats: object, limits = {}, fcop = 3) {
  project.write("holdpoint.yaml", JSON.stringify({ team: { seats, limits: { backoff: 0.1, ...limits } } }));
  await project.sh(`git init -qb main && git add -A && git commit -qm Start && holdpoint init --yes --fcop ${fcop}`);
}

async function dispatch(project: Sandbox, title: string, ...flags: string[]) {
  return (await project.json(["task", "new", "--to", "DEV", "--no-commit", "--title", title, ...flags])).id;
}

function startTeam(project: Sandbox) {
  const file = path.join(project.base, "turns.jsonl");
  const team = project.start(process.execPath, [PROGRAM, "team", "--json"], { env: { TURNS: file } });
  const events: Record<string, string>[] = [];
  createInterface(team.child.stdout).on("line", (line) => events.push(JSON.parse(line)));
  team.child.stderr.pipe(process.stderr);
  const seen = (type: string) => events.filter((event) => event.type === type);
  return {
    ...team,
    seen,
    outcomes: () => seen("turn_ended").map(({ outcome }) => outcome),
    sees: (type: string, times = 1) => expect.poll(() => seen(type).length, PATIENT).toBeGreaterThanOrEqual(times),
    turns: () =>
      (fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line)),
  };
}

async function holders(project: Sandbox) {
  return (await project.json(["seat", "list"])).seats.flatMap(({ holder }: { holder: string | null }) => holder ?? []);
}

async function living(project: Sandbox, pids: number[]) {
  const { stdout } = await project.spawn("ps", ["-o", "stat=", "-p", pids.join(",")]);
  return stdout.split("\n").filter((state) => /^\s*[^Z\s]/.test(state));
}

test("runs by priority and dependencies, and resumes the same task after a crash", async ({ folder }) => {
  await setUp(folder, { PM: AGENT, DEV: { ...AGENT, worktree: true } });
  const base = await dispatch(folder, "Base", "--priority", "P3");
  await dispatch(folder, "On top", "--priority", "P0", "--after", base);
  await dispatch(folder, "Crash once", "--priority", "P1");
  const team = startTeam(folder);
  await team.sees("turn_ended", 7);

  const worked = team.turns().filter(({ seat }) => seat === "DEV");
  expect(worked.map(({ title }) => title)).toEqual(["Crash once", "Crash once", "Base", "On top"]);
  expect(worked[0].cwd).toBe(`${folder.root}.team/dev`);
  expect(await folder.json(["task", "list"])).toMatchObject(Array(3).fill({ acceptance: "accepted" }));
  expect(folder.read(team.seen("turn_ended")[1]!.log!)).toContain("password=[masked]");

  folder.write(`${worked[0].cwd}/draft.txt`);
  await team.stop();
  await startTeam(folder).sees("team_started");
  expect(folder.list(worked[0].cwd)).toContain("draft.txt");
});

test("with no PM, a claim, a question and an approval wait for the person, and a title stays data", async ({
  folder,
}) => {
  await setUp(folder, { DEV: { ...AGENT, args: ["{prompt}"] } }, { retries: 0 });
  const title = "$(touch made) `touch made`; touch made {prompt} $&";
  const asking = await dispatch(folder, "Ask");
  await dispatch(folder, "Push");
  await dispatch(folder, title);
  const team = startTeam(folder);
  await team.sees("turn_ended", 3);
  expect(team.turns().map((turn) => turn.title)).toEqual(["Ask", "Push", title]);
  expect(folder.list(".")).not.toContain("made");

  await folder.json(["block", asking, "-m", "Use port 8080"]);
  await team.sees("turn_ended", 4);
  expect(team.turns()[3]).toMatchObject({ job: "answer", prompt: expect.stringContaining("Use port 8080") });
  await folder.json([
    "approve",
    /"approval_requested","request":"([^"]+)"/.exec(folder.read(".holdpoint/ledger.jsonl"))![1]!,
  ]);
  await team.sees("turn_ended", 5);
  expect(team.outcomes()).toEqual(Array(5).fill("progress"));
  expect(await folder.json(["task", "list"])).toMatchObject(Array(3).fill({ stage: "active", acceptance: "unjudged" }));
});

test("a limit goes to Needs you, and a paused seat starts nothing", async ({ folder }) => {
  await setUp(folder, { DEV: AGENT, OPS: AGENT }, { retries: 1 });
  const idle = await dispatch(folder, "Idle");
  const team = startTeam(folder);
  await team.sees("limit_reached");
  expect(team.outcomes()).toEqual(["no_progress", "no_progress"]);
  expect((await folder.run(["status"])).stdout).toContain("retries");

  await folder.sh(
    `holdpoint team pause DEV && holdpoint team retry ${idle} && holdpoint task new --to OPS --title Later`,
  );
  await team.sees("turn_ended", 3);
  expect(team.seen("turn_started").map(({ seat }) => seat)).toEqual(["DEV", "DEV", "OPS"]);
  await folder.json(["team", "resume", "DEV"]);
  await team.sees("limit_reached", 2);
});

for (const signal of ["SIGINT", "SIGHUP"] as const) {
  test(`${signal} ends every process and frees the seats`, async ({ folder }) => {
    await setUp(folder, { DEV: AGENT, QA: AGENT });
    await dispatch(folder, "Hang");
    const team = startTeam(folder);
    await expect.poll(team.turns, PATIENT).toHaveLength(1);
    expect(await holders(folder)).toEqual(["team-dev", "team-qa"]);
    expect(await folder.refusal(["team"])).toMatchObject({ code: "busy" });

    team.child.kill(signal);
    expect(await team.closed).toEqual([0, null]);
    expect(team.outcomes()).toEqual(["stopped"]);
    expect(await living(folder, team.turns()[0].pids)).toEqual([]);
    expect(await holders(folder)).toEqual([]);
    expect((await folder.json(["seat", "list"])).unbound).toMatchObject([{ state: "ended" }]);
  });
}

test("in FCoP 4, an agent does not outlive a killed runtime, and the next one resumes its task", async ({ folder }) => {
  await setUp(folder, { DEV: AGENT }, {}, 4);
  await dispatch(folder, "Hang once");
  const killed = startTeam(folder);
  await expect.poll(killed.turns, PATIENT).toHaveLength(1);
  killed.child.kill("SIGKILL");
  await expect.poll(() => living(folder, killed.turns()[0].pids), PATIENT).toEqual([]);

  const team = startTeam(folder);
  await team.sees("turn_ended");
  expect(team.outcomes()).toEqual(["progress"]);
});

test("a turn that runs too long is ended", async ({ folder }) => {
  await setUp(folder, { DEV: { command: ["sleep", 600] } }, { timeout: 0.2, retries: 0 });
  await dispatch(folder, "Slow");
  const team = startTeam(folder);
  await team.sees("limit_reached");
  expect(team.outcomes()).toEqual(["timed_out"]);
});

test("says why it cannot start, and takes nobody's seat", async ({ project }) => {
  const refusalWith = async (seats: object) => {
    project.write("holdpoint.yaml", JSON.stringify({ team: { seats } }));
    await project.json(["config", "accept"]);
    return (await project.refusal(["team"])).message;
  };
  expect(await refusalWith({})).toContain("No seat has a command");
  expect(await refusalWith({ OPS: { command: ["no-such-agent"] } })).toContain("no-such-agent, is not on the PATH");
  expect(await refusalWith({ OPS: AGENT, DEV: AGENT })).toContain("dev holds DEV");
  expect(await project.refusal(["team"], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect(await holders(project)).toEqual(["pm", "dev", "qa"]);
});

for (const land of [false, true]) {
  test(`a task starts from the work that it waited for, with team.land ${land}`, async ({ folder }) => {
    const seats = { PM: AGENT, DEV: { ...AGENT, worktree: true }, QA: { ...AGENT, worktree: true } };
    folder.write("holdpoint.yaml", JSON.stringify({ team: { seats, land } }));
    await folder.sh("git init -qb main && git add -A && git commit -qm Start && holdpoint init --yes");
    await folder.sh("holdpoint task new --to DEV --title 'Write a.txt'");
    await folder.sh("holdpoint task new --to QA --title 'Write b.txt' --after 1");
    const team = startTeam(folder);
    await team.sees("turn_ended", 4);
    if (land) await expect.poll(() => folder.sh("git ls-files '*.txt'"), PATIENT).toBe("a.txt\nb.txt");
    await team.stop();
    expect(await folder.sh(`git show ${land ? "main" : "holdpoint/qa"}:b.txt`)).toBe("a.txt");
    if (land) return;

    expect(await folder.sh("git ls-files '*.txt'")).toBe("");
    await folder.sh("holdpoint task new --to ADMIN --title Mine --after 1");
    expect(await folder.sh("holdpoint task claim 3")).toMatch(/lacks the work of TASK-\d+-001.*git merge [0-9a-f]{7}/);
  });
}
