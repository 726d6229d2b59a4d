import { createHash } from "node:crypto";
import fs from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test as base } from "../support/fixtures";

const SECRET = `ghp_${"a1".repeat(18)}`;

/** Task 1 was blocked, delivered, released and verified. Task 3 has nothing to do with it. */
const test = base.extend({
  project: async ({ folder }, provide) => {
    await folder.setUp({ "holdpoint.yaml": "checks: { tests: cat 重试.ts }\n" });
    await folder.sh(`as() { agent=$1; shift; HOLDPOINT_AGENT=$agent holdpoint "$@"; }
      as pm task new --to DEV --title "Add | <b>retries</b>" --verify-by QA && as dev task claim 1
      as pm block 1 -m "No commit"
      echo "retry ${SECRET}" > 重试.ts && git add . && git commit -qm "Retry"
      as dev check 1 && as dev report 1 -m "Done, using\n${SECRET}" --commit HEAD && as pm release 1
      as qa task claim 2 && as qa check 2 --fresh && as qa report 2 -m Verified
      as pm task new --to OPS --title Unrelated`);
    await provide(folder);
  },
});

function open(project, file = "../p.zip") {
  const entries = Object.entries(unzipSync(fs.readFileSync(project.path(file))));
  return Object.fromEntries(entries.map(([name, content]) => [name.replace(/^[^/]*\//, ""), strFromU8(content)]));
}

function pack(project, files, options = {}) {
  const entries = Object.entries(files).map(([name, text]) => [name, [strToU8(text as string), options]]);
  project.write("../edited.zip", Buffer.from(zipSync(Object.fromEntries(entries))));
}

function withNewManifest({ SHA256SUMS: _old, ...files }) {
  const sums = Object.entries(files).map(
    ([name, text]) => `${createHash("sha256").update(text).digest("hex")}  ${name}\n`,
  );
  return { ...files, SHA256SUMS: sums.join("") };
}

async function findings(project, files, ...flags) {
  pack(project, files);
  const { status, stdout } = await project.run(["verify", "../edited.zip", "--json", ...flags]);
  expect(status).toBe(1);
  return JSON.parse(stdout).findings.map(({ kind, file }) => `${kind} ${file}`);
}

test("a task's package holds its whole story, and no secret", async ({ project }) => {
  const { digest } = await project.json(["export", "1", "-o", "../p.zip"]);
  const files = open(project);
  const named = (pattern) => Object.keys(files).filter((name) => pattern.test(name));
  expect(
    [/_lifecycle/, /^fcop\/reports/, /^fcop\/reviews/, /^checks/, /^commits/].map((kind) => named(kind).length),
  ).toEqual([2, 2, 2, 2, 1]);
  expect(files[named(/^commits/)[0]]).toContain("+retry [masked]");
  expect(files["SUMMARY.md"]).toMatch(/Add \\\| \\<b\\>[^]*No commit[^]*What it does not prove/);
  for (const [name, text] of Object.entries(files)) {
    expect(text, name).not.toContain(SECRET);
    expect(text, name).not.toContain("Unrelated");
  }

  for (const [name, text] of Object.entries(files)) project.write(`../unpacked/${name}`, text);
  await project.sh("sha256sum -c SHA256SUMS", { cwd: "../unpacked" });
  expect(await project.json(["verify", "p.zip", "--digest", digest], { cwd: ".." })).toMatchObject({
    intact: true,
    judgments: 2,
    notes: [],
  });
  expect(await project.refusal(["export", "1", "-o", "../p.zip"])).toMatchObject({
    message: expect.stringContaining("--force"),
  });
});

test("a span's package holds what happened in it, as it then stood", async ({ project }) => {
  const [block] = await project.json(["judgments", "1"]);
  await project.json(["export", "--until", block.at, "-o", "../early.zip"]);
  const early = open(project, "../early.zip")["SUMMARY.md"];
  expect(early).toMatch(/\| active \| blocked by PM \|/);
  expect(early).not.toMatch(/Released|Verify:/);

  const last = (await project.json(["activity", "--limit", "1"])).at;
  await project.json(["export", "--since", last, "-o", "../late.zip"]);
  expect(JSON.parse(open(project, "../late.zip")["about.json"]).tasks).toEqual([expect.stringMatching(/003$/)]);
  for (const file of ["../early.zip", "../late.zip"])
    expect(await project.json(["verify", file])).toMatchObject({ intact: true });
});

test("verify names what was changed, added or removed, even under a new manifest", async ({ project }) => {
  const { digest } = await project.json(["export", "1", "-o", "../p.zip"]);
  const { "SUMMARY.md": _summary, ...files } = open(project);
  const [block, release] = Object.keys(files)
    .filter((name) => name.startsWith("fcop/reviews/"))
    .sort();
  expect(await findings(project, { ...files, "activity.jsonl": "{}\n", "extra.txt": "" })).toEqual([
    "missing SUMMARY.md",
    "changed activity.jsonl",
    "added extra.txt",
  ]);

  const reworded = withNewManifest({ ...files, [block]: files[block].replaceAll("No commit", "Fine") });
  expect(await findings(project, reworded)).toEqual([`judgment ${block}`]);

  const { [block]: _block, ...rest } = files;
  const lines = files["ledger.jsonl"].split("\n").filter((line) => !line.includes('"action":"block"'));
  expect(await findings(project, withNewManifest({ ...rest, "ledger.jsonl": lines.join("\n") }))).toEqual([
    `chain ${release}`,
  ]);
  expect(await findings(project, withNewManifest(files), "--digest", digest)).toEqual(["digest SHA256SUMS"]);
  for (const partial of ["", digest.slice(0, 12)]) {
    const { stdout } = await project.run(["verify", "../p.zip", "--digest", partial]);
    expect(stdout).toMatch(/Not intact[^]*needs all 64 digits/);
  }
});

base("a damaged, oversized or escaping archive is refused", async ({ folder }) => {
  const refusal = async () => (await folder.refusal(["verify", "../edited.zip"])).message;
  for (const name of ["../outside", "/etc/outside", "a\\..\\..\\outside"]) {
    pack(folder, { SHA256SUMS: "", [name]: "" });
    expect(await refusal()).toContain(`leaves the archive: ${name}`);
  }
  pack(folder, { link: "/etc" }, { os: 3, attrs: 0o120777 << 16 });
  expect(await refusal()).toContain("a link");
  pack(folder, { "notes.txt": "" });
  expect(await refusal()).toContain("no readable SHA256SUMS");
  pack(folder, withNewManifest({ "about.json": '{"version":2,"masked":[]}' }));
  expect(await refusal()).toContain("Upgrade");

  pack(folder, { SHA256SUMS: "0".repeat(100_000) });
  const archive = fs.readFileSync(folder.path("../edited.zip"));
  const sizeField = archive.lastIndexOf("PK\x01\x02") + 24;
  for (const [stated, words] of [
    [3_000_000_000, "over the limit"],
    [10, "damaged"],
  ] as const) {
    archive.writeUInt32LE(stated, sizeField);
    folder.write("../edited.zip", archive);
    expect(await refusal()).toContain(words);
  }
  folder.write("../edited.zip", archive.subarray(0, 60));
  expect(await refusal()).toContain("damaged");
});
