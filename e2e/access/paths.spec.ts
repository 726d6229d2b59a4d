import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test as base } from "@/e2e/support/fixtures";
import { callerOf, filesIn } from "./support";

const MARKER = "words from outside the project";

/** `outside` is a folder beside the project, which `link` in the project leads to. It must stay as it was. */
const test = base.extend<{ outside: string }>({
  outside: async ({ project }, provide) => {
    const outside = project.path("../outside");
    project.write(`${outside}/marker.md`, `${MARKER}\n`);
    project.write(`${outside}/2026-01-01-QA-to-ADMIN-marker.md`, `${MARKER}\n`);
    fs.symlinkSync(outside, project.path("link"));
    const before = filesIn(outside);
    await provide(outside);
    expect(filesIn(outside)).toEqual(before);
  },
});

async function packaged(call) {
  const { result } = await call("package");
  const files = Object.values(unzipSync(Buffer.from(result.base64, "base64")));
  return files.map((bytes) => strFromU8(bytes)).join("\n");
}

test("no path that a page sends leads out of the project", async ({ project, outside }) => {
  const call = await callerOf(project);
  await call("task start", { title: "Work" });
  await project.commit({ "a.txt": "a\n" });
  project.write("_inbox/draft.md");
  expect((await call("task diff", { task: "1", path: "a.txt" })).result.patch).toContain("+a");

  for (const folder of ["../outside", outside, "link", "src/../../outside", "_inbox/../../outside"]) {
    const file = `${folder}/marker.md`;
    const refused = {
      scan: { files: [file] },
      import: { files: [folder] },
      export: { output: `${folder}/new.zip` },
      verify: { file },
      package: { output: `${folder}/new.zip` },
    };
    for (const [command, input] of Object.entries(refused)) {
      const { error } = await call(command, input);
      expect.soft(error?.code, `${command} ${folder}`).toBe("usage");
      expect.soft(error?.message, "it tells nothing of the file").not.toContain(folder);
    }
    const unknown = {
      draft: { file },
      triage: { file, to: "docs/" },
      "handoff read": { handoff: file },
      "task show": { task: file },
      "task output": { task: "1", run: file },
    };
    for (const [command, input] of Object.entries(unknown))
      expect((await call(command, input)).error?.code, `${command} ${file}`).toBe("not_found");
    expect((await call("triage", { file: "draft.md", to: `${folder}/new.md` })).error.code).toBe("bad_destination");
    expect((await call("search paths", { typed: `${folder}/mark` })).result).toEqual([]);
    for (const path of [file, `${folder}/*`, ":(top)*", `--output=${outside}/new`])
      expect((await call("task diff", { task: "1", path })).result.patch, path).toBe("");
  }
  const { result } = await call("handoff send", { to: "QA", topic: "../../../outside/new", message: "Hello" });
  expect(result.path).toMatch(/^collab\/handoffs\/[^/]+$/);
});

test("a contract is met by no file outside the project", async ({ project, outside }) => {
  const call = await callerOf(project);
  const start = (file) => call("task start", { title: "Work", file: [file], noCommit: true });
  for (const file of ["../outside/marker.md", `${outside}/*`, "src/../../outside/**", "~/marker.md"])
    expect((await start(file)).error.code, file).toBe("usage");

  const filesRow = async (task) => (await call("evidence", { task })).result.rows.find(({ fact }) => fact === "files");
  expect(await filesRow((await start("README.md")).result.id)).toMatchObject({ state: "met" });
  for (const file of ["link/marker.md", "link/*.md", "{..,src}/outside/marker.md"])
    expect.soft(await filesRow((await start(file)).result.id), file).toMatchObject({ state: "failed" });

  const head = "---\nprotocol: fcop\nversion: 1\nsender: PM\nrecipient: DEV\n";
  const byHand = "TASK-20260101-009-PM-to-DEV.md";
  project.write(`fcop/_lifecycle/active/${byHand}`, `${head}evidence: { files: [../outside/marker.md] }\n---\n`);
  expect(await project.sh(`holdpoint evidence ${byHand} 2>&1 || true`)).toContain("inside the project");
});

test("no revision becomes an option to git", async ({ project, outside }) => {
  const option = `--output=${outside}/new`;
  const { id } = await project.json(["task", "new", "--to", "DEV", "--title", "Work"]);
  for (const revision of [option, ` ${option}`, `HEAD ${option}`])
    await project.refusal(["task", "claim", id, `--since=${revision}`], { as: "dev" });
  await project.json(["task", "claim", id], { as: "dev" });
  await project.commit({ "a.txt": "a\n" });
  await project.refusal(["report", id, "-m", "Done", `--commit=${option}`], { as: "dev" });
  const { evidence } = await project.json(["report", id, "-m", "Done", `--commit=HEAD..${option}`], { as: "dev" });
  expect(evidence.diagnostics).toContain("commit_unreachable");
  await project.refusal(["task", "diff", id, `--commit=${option}`]);
  for (const command of ["digest", "actions", "recording"]) await project.refusal([command, `--since=${option}`]);

  const commits = JSON.stringify([option, `${option}..HEAD`, `HEAD..${option}`, "--all"]);
  const fields = `sender: DEV\nrecipient: ADMIN\nreferences: [${id}]\nstatus: done\ncommit: ${commits}`;
  project.write(
    "fcop/reports/REPORT-20990101-001-DEV-to-ADMIN.md",
    `---\nprotocol: fcop\nversion: 1\n${fields}\n---\n`,
  );
  const commitRow = async () => (await project.json(["evidence", id])).rows.find(({ fact }) => fact === "commit");
  const unknownToGit = { state: "failed", found: expect.stringContaining("--all") };
  expect(await commitRow()).toMatchObject(unknownToGit);

  const ledger = ".holdpoint/ledger.jsonl";
  project.write(ledger, project.read(ledger).replaceAll('"tips":[', `"tips":["${option}",`));
  expect(await commitRow()).toMatchObject(unknownToGit);
});

test("a link in place of a task, a draft, a handoff or a check's output is not followed", async ({
  project,
  outside,
}) => {
  await project.commit({ "holdpoint.yaml": "checks:\n  tests: { run: echo passed }\n" });
  await project.sh(`holdpoint config accept; holdpoint task start Work; holdpoint check 1
    mkdir -p _inbox collab/handoffs
    for file in .holdpoint/output/*.log _inbox/draft.md fcop/_lifecycle/inbox/TASK-20260101-009-PM-to-DEV.md \\
      collab/handoffs/2026-01-01-QA-to-ADMIN-linked.md collab/handoffs/THREAD-STATUS.md
    do ln -sf "${outside}/marker.md" "$file"; done`);
  const call = await callerOf(project);
  const letter = { to: "QA", topic: "Refunds", message: "Hello" };
  const replies = [
    await call("task output", { task: "1", run: "tests" }),
    await call("task show", { task: "9" }),
    await call("draft", { file: "draft.md" }),
    await call("handoff read"),
    await call("search", { words: ["outside"] }),
    await call("recording"),
  ];
  expect.soft(JSON.stringify(replies)).not.toContain(MARKER);
  expect.soft((await packaged(call)).includes(MARKER), "in a package").toBe(false);
  expect.soft((await call("handoff send", letter)).error?.message).toContain("THREAD-STATUS.md leads out");

  await project.sh(`rm -r collab/handoffs; ln -s "${outside}" collab/handoffs`);
  expect.soft(JSON.stringify(await call("handoff read"))).not.toContain(MARKER);
  expect.soft((await call("handoff send", letter)).error?.message).toContain("collab/handoffs leads out");
  expect((await call("status")).ok).toBe(true);
});

test("init writes through no link in place of .gitignore or holdpoint.yaml", async ({ project, outside }) => {
  const linkOut = (name, target) => {
    fs.rmSync(project.path(name), { force: true });
    fs.symlinkSync(target, project.path(name));
  };
  project.write("../settings.yaml", "checks: {}\n");
  linkOut("holdpoint.yaml", project.path("../settings.yaml"));
  expect((await project.run(["init", "--sessions"])).stderr).toContain("holdpoint.yaml is a link");
  expect(project.read("../settings.yaml")).toBe("checks: {}\n");
  linkOut(".gitignore", `${outside}/marker.md`);
  expect((await project.run(["init"])).stderr).toContain(".gitignore is a link");
});
