import fs from "node:fs";
import path from "node:path";
import { expect, needsSharedData, test } from "../support/fixtures";
import { SHARED_DATA } from "../support/sandbox";
import { expectConformance } from "./conformance";
import { familyLockName, FOLDERS, readWorkspace } from "./files";

const dev = { as: "dev" };
const OVERRIDE = ["--override", "-m", "No repository"];

test.beforeEach(needsSharedData);

/** Copies a workspace that the reference wrote. Returns its tasks' ids by subject. */
// Copies of one workspace share its locks, which go by its id.
test.describe.configure({ mode: "default" });

function copy(folder, name) {
  folder.copyShared(`fcop-4/generated/${name}`);
  for (const empty of Object.keys(FOLDERS)) fs.mkdirSync(folder.path(`fcop/${empty}`), { recursive: true });
  const tasks = readWorkspace(folder.root).ofType("TASK");
  return Object.fromEntries(tasks.map(({ id, header }) => [header.subject, id]));
}

/** Takes back a task's last move, with its receipt and its authorization. */
function undoLastMove(folder, id) {
  const { named, receipts } = readWorkspace(folder.root);
  const { text, sha } = named(id);
  const { name, json } = receipts.find((receipt) => receipt.json.target_digest === sha);
  folder.write(json.source_path, text.slice(0, text.lastIndexOf("- at:")) + text.slice(text.indexOf("---\n", 4)));
  for (const file of [json.target_path, `fcop/operations/${name}`, `fcop/reviews/${json.authorization_ref}.md`])
    fs.rmSync(folder.path(file));
  return json;
}

test("the conformance check passes the reference's own files, and fails an edited one", ({ folder }) => {
  copy(folder, "lifecycle");
  const { manifest, ofType } = expectConformance(folder.root);
  const calls = JSON.parse(fs.readFileSync(path.join(SHARED_DATA, "fcop-4/generated/lifecycle.calls.json"), "utf8"));
  const [[task, lock]] = Object.entries(calls.family_lock_name);
  expect(familyLockName(manifest.workspace_id, task)).toBe(lock);

  const { name, text } = ofType("REVIEW").find(({ header }) => header.review_kind === "acceptance");
  folder.write(`fcop/reviews/${name}`, `${text}Edited.\n`);
  expect(() => expectConformance(folder.root)).toThrow("approve_task");
});

test("the reference's tasks go on from every folder, once ADMIN adopts the profile", async ({ folder }) => {
  const ids = copy(folder, "lifecycle");
  const [waiting, working, accepted] = ["Waiting for review", "Being worked on", "Accepted, not archived"].map(
    (subject) => ids[subject],
  );
  const folded = ids[Object.keys(ids).find((subject) => subject.startsWith("导出"))];
  const before = readWorkspace(folder.root);
  await folder.sh("holdpoint seat assign PM pm && holdpoint seat assign DEV dev");
  await folder.json(["task", "claim", folded], dev);

  expect(await folder.refusal(["accept", waiting, ...OVERRIDE])).toMatchObject({
    fcop: "AUTHORIZATION_PROFILE_UNAVAILABLE",
    message: expect.stringContaining("holdpoint profile adopt"),
  });
  expect(await folder.refusal(["profile", "adopt"], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect(readWorkspace(folder.root).manifest).toEqual(before.manifest);
  await folder.sh("holdpoint profile adopt && holdpoint profile adopt");

  await folder.json(["accept", waiting, ...OVERRIDE], { as: "pm" });
  await folder.json(["task", "claim", working], dev);
  await folder.json(["report", working, "-m", "Done"], dev);
  await folder.json(["release", working, ...OVERRIDE]);
  await folder.json(["task", "reopen", accepted, "-m", "It broke"]);
  await folder.json(["task", "archive", waiting]);
  await folder.json(["task", "new", "--to", "DEV", "--title", "Ours", "--after", working]);

  const { manifest, named, files } = expectConformance(folder.root);
  expect(manifest).toEqual({ ...before.manifest, profiles: ["profile:fixture", "profile:holdpoint"] });
  expect([folded, working, waiting, accepted].map((id) => path.basename(named(id).folder))).toEqual([
    "active",
    "review",
    "archive",
    "active",
  ]);
  expect(files).toEqual(expect.arrayContaining(before.files.filter((file) => !file.folder.startsWith("_"))));
});

test("claims that the reference left half done are finished under their own receipts", async ({ folder }) => {
  const ids = Object.values(copy(folder, "interrupted"));
  const begun = readWorkspace(folder.root).receipts;
  await folder.sh("holdpoint seat assign DEV dev");
  for (const id of ids) expect(await folder.json(["task", "claim", id], dev)).toMatchObject({ stage: "active" });
  for (const id of ids) await folder.json(["report", id, "-m", "Done"], dev);

  const { receipts } = expectConformance(folder.root);
  expect(receipts.map(({ json }) => json)).toEqual(begun.map(({ json }) => ({ ...json, stage: "COMMITTED" })));
  expect(await folder.json(["doctor"])).toMatchObject({ problems: [] });
});

test("a repair names the moves that it finished", async ({ folder }) => {
  const ids = Object.values(copy(folder, "interrupted"));
  const { repaired } = await folder.json(["doctor", "--repair"]);
  expect(repaired.map(({ path, did }) => `${did}: ${path}`).sort()).toEqual(
    ids.map((id) => `Finished the interrupted move: fcop/_lifecycle/active/${String(id)}.md`).sort(),
  );
  expect((await folder.json(["doctor", "--repair"])).repaired).toEqual([]);
});

test("doctor lists unfinished moves, and a repair leaves the one that is not safe to finish", async ({ folder }) => {
  copy(folder, "interrupted");
  const { name, json } = readWorkspace(folder.root).receipts.find((receipt) => receipt.json.stage === "PREPARED");
  fs.appendFileSync(folder.path(json.source_path), "More.\n");
  const unfinished = async (...flags) =>
    (await folder.json(["doctor", ...flags])).findings.filter(({ code }) => code === "unfinished_write");
  const stuck = { path: `fcop/operations/${name}`, repairable: false, remedy: expect.stringContaining("right copy") };

  expect(await unfinished()).toEqual(
    expect.arrayContaining([expect.objectContaining(stuck), expect.objectContaining({ repairable: true })]),
  );
  expect(folder.list(".")).not.toContain(".holdpoint");
  expect(await unfinished("--repair")).toMatchObject([stuck]);
});

test.describe("a family", () => {
  test("is archived with the evidence and digest that the reference gave", async ({ folder }) => {
    const root = copy(folder, "family")["Compare two parsers"];
    const { evidence_ref, evidence_digest, family_digest } = undoLastMove(folder, root);
    await folder.sh(`holdpoint profile adopt && holdpoint task archive ${root}`);
    const { header } = expectConformance(folder.root).named(root);
    expect(header.transitions.at(-1)).toMatchObject({ to: "archive", evidence_ref, evidence_digest, family_digest });
  });

  test("is frozen by its archived root, which needs finished branches and their convergence", async ({ folder }) => {
    const { "Compare two parsers": root, "Try parser A": branch } = copy(folder, "family");
    const reopen = ["task", "reopen", branch, "-m", "It broke"];
    const archiving = async () => (await folder.refusal(["task", "archive", root])).fcop;
    await folder.json(["profile", "adopt"]);
    expect(await folder.refusal(reopen)).toMatchObject({ fcop: "INVALID_TRANSITION" });

    const { review_ref } = undoLastMove(folder, root);
    await folder.json(reopen);
    expect(await archiving()).toBe("BRANCH_NOT_TERMINAL");
    await folder.json(["accept", branch, ...OVERRIDE]);
    expect(await archiving()).toMatch(/^FAMILY_CONVERGENCE_(MISMATCH|REQUIRED)$/);
    fs.rmSync(folder.path(`fcop/reviews/${review_ref}.md`));
    expect(await archiving()).toBe("FAMILY_CONVERGENCE_REQUIRED");
    expectConformance(folder.root);
  });
});
