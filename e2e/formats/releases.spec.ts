import fs from "node:fs";
import path from "node:path";
import { expect, test } from "../support/fixtures";

const ARCHIVES = fs.readdirSync(__dirname, { recursive: true, encoding: "utf8" }).filter((f) => f.endsWith(".tar.gz"));

/** What the commands say, by command. None of it depends on today's date or on where the project lies. */
async function answersOf(project) {
  const tasks = await project.json(["task", "list", "--all"]);
  const lines = ["judgments", "issue list --all", "lease list", "counter list", "handoff list", "seat history"];
  const answers = {
    "task list": tasks.map(({ id, path, title, stage, acceptance, reports, claim }) => ({
      id,
      path,
      title,
      stage,
      acceptance,
      reports,
      claim,
    })),
  };
  for (const line of [...lines, "verify evidence.zip"]) answers[line] = await project.json(line.split(" "));
  answers["judgments"] = answers["judgments"].map(({ id, action, by, reason, integrity }) => ({
    id,
    action,
    by,
    reason,
    integrity,
  }));
  for (const { id } of tasks) {
    const { rows } = await project.json(["evidence", id]);
    answers[`evidence ${id}`] = Object.fromEntries(rows.map(({ fact, state }) => [fact, state]));
  }
  answers["seat list"] = (await project.json(["seat", "list"])).seats.map(({ seat, holder }) => ({ seat, holder }));
  const stream = (await project.sh("holdpoint activity --json")).split("\n").map((line) => JSON.parse(line));
  answers["activity"] = stream.map(({ at, agent, kind }) => `${at} ${agent} ${kind}`);
  return JSON.parse(JSON.stringify(answers));
}

async function unpack(folder, archive) {
  await folder.sh(`tar -xzof "$ARCHIVE"`, { env: { ARCHIVE: path.join(__dirname, archive) } });
}

for (const archive of ARCHIVES) {
  test(`the workspace ${archive} says what it said then, and work goes on in it`, async ({ folder }) => {
    await unpack(folder, archive);
    const answers = await answersOf(folder);
    const recorded = path.join(__dirname, archive.replace(".tar.gz", ".json"));
    if (!fs.existsSync(recorded)) {
      fs.writeFileSync(recorded, JSON.stringify(answers, null, 2));
      throw new Error(`This workspace is new. Read its answers in ${recorded}, and commit them.`);
    }
    expect(answers).toMatchObject(JSON.parse(fs.readFileSync(recorded, "utf8")));
    expect((await folder.run(["doctor", "--json"])).stdout).not.toMatch(/unreadable|judgment_|settings_waiting/);

    const ledger = folder.read(".holdpoint/ledger.jsonl");
    const { id } = await folder.json(["task", "new", "--to", "DEV", "--title", "Go on"], { as: "pm" });
    await folder.json(["task", "claim", id], { as: "dev" });
    expect(await folder.sh("holdpoint counter next migrations", { as: "dev" })).toContain("43");
    expect(folder.read(".holdpoint/ledger.jsonl").slice(0, ledger.length)).toBe(ledger);
  });
}
