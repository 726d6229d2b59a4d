import { zipSync } from "fflate";
import { expect, test } from "../support/fixtures";
import { CAPPED, nested, writeHuge } from "./support";

async function said(project, ...args) {
  const { status, stdout, stderr } = await project.run(args, CAPPED);
  expect.soft([0, 1, 2], args.join(" ")).toContain(status);
  return (stdout + stderr).replace(/\s+/g, " ");
}

test("an oversized or too deep workspace file is named with its limit, and the rest is read", async ({ project }) => {
  await project.sh("holdpoint task new --to DEV --title Retries");
  writeHuge(project, "fcop/reports/REPORT-20260101-001-DEV-to-PM.md", "---\nsender: DEV\n---\n");
  project.write("fcop/issues/ISSUE-20260101-001-DEV.md", `---\nsummary: ${nested(50_000)}\n---\n`);
  const problems = await said(project, "doctor");
  expect.soft(problems).toContain("limit of 2 MB");
  expect.soft(problems).toContain("limit of 100 levels");
  expect.soft(await said(project, "task", "show", "1")).toContain("Retries");

  writeHuge(project, "holdpoint.yaml", "guard: enforce\n");
  expect.soft(await said(project, "config", "accept")).toContain("limit of 250 kB");
  project.write("holdpoint.yaml", `protected: ${nested(20_000)}\n`);
  expect.soft(await said(project, "config", "accept")).toContain("limit of 100 levels");

  writeHuge(project, "fcop/fcop.json", "{");
  expect.soft(await said(project, "doctor")).toContain("limit of 1 MB");
});

test("handoffs, drafts, reports of tests, transcripts and archives stop at their limits", async ({ project }) => {
  const handoff = "collab/handoffs/2026-01-01-qa-to-dev-notes.md";
  writeHuge(project, handoff, "# Notes\n");
  expect.soft(await said(project, "handoff", "read", handoff)).toContain("limit of 2 MB");

  writeHuge(project, "_inbox/draft.md", "# Draft\n");
  expect.soft(await said(project, "--json", "triage")).toContain("over 1 MB");
  expect.soft(await said(project, "scan", "_inbox/draft.md")).toContain("over 20 MB");

  const row = '{"type":"user","sessionId":"s","uuid":"u","timestamp":"2026-01-01T00:00:00Z","message":';
  writeHuge(project, "../log.jsonl", `${row}{}}\n`);
  expect.soft(await said(project, "import", "../log.jsonl")).toContain("limit of 256 MB");
  writeHuge(project, "../log.jsonl", `${row}{}}\n`, 120);
  expect.soft(await said(project, "import", "../log.jsonl")).toMatch(/Line 2 .* limit of 16 MB/);
  project.write("../log.jsonl", `${row}{"content":${nested(50_000)}}}\n`);
  expect.soft(await said(project, "import", "../log.jsonl")).toMatch(/Line 1 .* limit of 100 levels/);

  writeHuge(project, "../big.zip", "PK");
  expect.soft(await said(project, "verify", "../big.zip")).toContain("limit of 256 MB");
  const zip = Buffer.from(zipSync({ "package/a": new Uint8Array(1000) }));
  zip.writeUInt32LE(4e9, zip.indexOf("PK\x01\x02") + 24);
  project.write("../bomb.zip", zip);
  expect.soft(await said(project, "verify", "../bomb.zip")).toContain("limit of 256 MB");

  project.write(".gitignore", "out.xml\n_inbox/\ncollab/\n");
  const run = `node -e "fs.writeFileSync('out.xml', '<testsuite>'); fs.truncateSync('out.xml', 3e8)"`;
  project.write("holdpoint.yaml", JSON.stringify({ checks: { tests: { run, junit: "out.xml" } } }));
  await project.sh("holdpoint config accept && holdpoint task new --to DEV --title Retries");
  expect.soft(await said(project, "--json", "check", "1")).toContain("larger than 50 MB");
});
