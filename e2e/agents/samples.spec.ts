import fs from "node:fs";
import path from "node:path";
import { expect, needsSharedData, test } from "../support/fixtures";
import { SHARED_DATA } from "../support/sandbox";
import { parseLines, stream } from "./support";

const SAMPLES = path.join(SHARED_DATA, "agents");
const TOOLS = { "claude-code": "claude", codex: "codex", "gemini-cli": "gemini", cursor: "cursor" };
const WORDS = { failed: "nonzero", killed: "unknown", running: "unknown" };

const runs = (fs.existsSync(SAMPLES) ? fs.readdirSync(SAMPLES, { recursive: true, encoding: "utf8" }) : [])
  .filter((file) => file.endsWith("expected.json"))
  .map((name) => path.dirname(name));

function sample(run) {
  const folder = path.join(SAMPLES, run);
  const expected = JSON.parse(fs.readFileSync(`${folder}/expected.json`, "utf8"));
  const transcripts = `${folder}/${expected.transcripts ? "transcripts" : "transcript.jsonl"}`;
  const replay = (project, transcriptsRoot) => {
    const input = fs
      .readFileSync(`${folder}/hooks.jsonl`, "utf8")
      .replaceAll(expected.transcripts_root, transcriptsRoot)
      .replaceAll('"cwd":"/home/user/project"', `"cwd":"${project.root}"`);
    return project.json(["hook", TOOLS[expected.agent]], { input });
  };
  return { folder, expected, transcripts, replay };
}

/** Each command has the most that these sources show of it. One that never ran may be absent. */
async function expectOutcomes(project, { commands, agent }, ...sources) {
  const shells = await stream(project, "shell");
  for (const { command, true_outcome: truth, format_shows: shows, by } of commands) {
    const index = shells.findIndex((event) => event.command === command);
    if (index < 0 && truth === "not_run" && agent !== "claude-code") continue;
    expect(index, command).toBeGreaterThanOrEqual(0);
    const [{ exit, subagent }] = shells.splice(index, 1);
    const outcome = exit.code ?? WORDS[exit.kind] ?? exit.kind;
    // Where a failing grep would look just the same, we do not draw the 0.
    const shown = sources.map((source) =>
      shows[source].basis.startsWith("Weak") ? "unknown" : shows[source].exit_code,
    );
    const allowed = shown.find((code) => code !== "unknown") ?? "unknown";
    expect.soft(outcome, command).toBe(truth === "not_run" && agent === "codex" ? "unknown" : allowed);
    if (outcome === 0) expect(truth, command).toBe(0);
    if (agent !== "gemini-cli" || !sources.includes("hooks")) expect(Boolean(subagent), command).toBe(by !== "main");
  }
  expect(shells).toEqual([]);
}

test("the samples of all four tools are found", () => {
  needsSharedData();
  expect(new Set(runs.map((name) => path.dirname(name)))).toEqual(new Set(Object.keys(TOOLS)));
});

for (const run of runs) {
  test(`${run}: by transcript, and again`, async ({ folder: project }) => {
    const { expected, transcripts } = sample(run);
    await project.sh("holdpoint init --yes");
    await project.json(["import", transcripts]);
    await expectOutcomes(project, expected, "transcript");
    for (const file of await project.json(["import", transcripts])) expect(file).toMatchObject({ added: 0 });
  });

  if (run.startsWith("cursor")) continue;

  test(`${run}: by hooks, and an import after them repeats nothing`, async ({ folder: project }) => {
    const { folder, expected, transcripts, replay } = sample(run);
    await project.sh("holdpoint init --yes");
    await replay(project, project.path("absent"));
    await expectOutcomes(project, expected, "hooks");

    const kinds = ["prompt", "turn_end", "subagent_end", "read", "edit", "tool"];
    const before = await stream(project, ...kinds);
    const stops = parseLines(fs.readFileSync(`${folder}/hooks.jsonl`, "utf8")).filter(
      ({ hook_event_name: name, background_tasks: tasks = [] }) =>
        ["Stop", "StopFailure", "AfterAgent", "Interrupt"].includes(name) &&
        !tasks.some(({ status }) => status === "running"),
    );
    expect(before.filter(({ kind }) => kind === "turn_end")).toHaveLength(stops.length);
    // The samples were made in another folder, which only the transcripts still name.
    const copy = project.path("../transcripts");
    for (const file of expected.transcripts) {
      const text = fs.readFileSync(`${folder}/${file}`, "utf8");
      project.write(
        path.join(copy, path.relative(transcripts, `${folder}/${file}`)),
        text.replaceAll("/home/user/project", project.root),
      );
    }
    await project.json(["import", copy]);
    await expectOutcomes(project, expected, "hooks", "transcript");
    // No hook says that these turns were cut short.
    const isNews = ({ status, transcribed }) => transcribed && status && stops.length === 0;
    const after = (await stream(project, ...kinds, "message")).filter(
      (event) => !isNews(event) && !(event.kind === "message" && event.background),
    );
    expect(after.map(({ id }) => id).sort()).toEqual(before.map(({ id }) => id).sort());
  });
}

test("Codex's hooks take each status from the rollout", async ({ folder: project }) => {
  needsSharedData();
  const { expected, transcripts, replay } = sample("codex/session");
  await project.sh("holdpoint init --yes");
  await replay(project, transcripts);
  await expectOutcomes(project, expected, "transcript");
});

test("CodeFlowMu's own logs give its sessions, and no command that passed", async ({ folder: project }) => {
  needsSharedData();
  project.copyShared("codeflowmu");
  await project.json(["import", "fcop/logs"]);
  const log = project.read("fcop/logs/runtime/runtime-events-20261225.jsonl");
  expect(await stream(project, "session_start")).toHaveLength(log.match(/"runtime.session_started"/g)!.length);
  expect((await stream(project, "shell")).map(({ exit }) => exit.kind)).toEqual(["unknown"]);
});
