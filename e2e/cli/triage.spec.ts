import fs from "node:fs";
import { expect, test } from "../support/fixtures";

const dev = { as: "dev" };
const DRAFT =
  "\uFEFF---\r\nsource_tool: codex\r\ndate: 2026-08-05\r\ntopic: 重试\r\nintended_destination: docs/retries.md\r\n---\r\nThree.\r\n";

async function configure(project, yaml) {
  fs.appendFileSync(project.path("holdpoint.yaml"), `\n${yaml}\n`);
  await project.sh("holdpoint config accept");
}

test("a peer files a draft byte for byte, inside the project and over nothing", async ({ project }) => {
  await configure(project, "protected: [vault/**]\nduties: { triage: DEV }");
  project.write("_inbox/a.md", DRAFT);
  fs.symlinkSync(`${project.base}/home`, project.path("home"));
  const refused = async (args, options = dev) => (await project.refusal(["triage", ...args], options)).code;

  expect(await refused(["a.md"], { as: "stranger" })).toBe("unbound");
  expect(await refused(["a.md"], { as: "qa" })).toBe("not_your_duty");
  expect(await refused(["../README.md"])).toBe("not_found");
  expect(await refused(["a.md", "--to", "README.md"])).toBe("exists");
  expect(await refused(["a.md", "--seen", "earlier"])).toBe("evidence_changed");
  await project.sh("holdpoint lease take 'src/**'", { as: "qa" });
  expect(await refused(["a.md", "--to", "src/a.md"])).toBe("leased");
  for (const to of ["../a.md", "home/a.md", "README.md/a.md", "vault/"])
    expect(await refused(["a.md", "--to", to]), to).toBe("bad_destination");

  expect(await project.sh("holdpoint triage _inbox/a.md", dev)).toBe("Filed _inbox/a.md as docs/retries.md.");
  expect(project.read("docs/retries.md")).toBe(DRAFT);
  expect(project.list("_inbox")).toEqual([]);
  project.write("_inbox/b.md", "Bare\n");
  expect(await refused(["b.md"])).toBe("usage");
  expect((await project.json(["triage", "b", "--to", "docs"])).to).toBe("docs/b.md");
  expect(await project.sh("holdpoint activity")).toContain("Filed _inbox/a.md");
});

test("odd drafts show their cause, a finding shows only its place, and rejecting keeps all", async ({ project }) => {
  await configure(project, "denylist: [bluebird]");
  project.write("_inbox/.gitkeep", "");
  project.write("_inbox/broken.md", "---\ntopic: [\n---\n");
  project.write("_inbox/found.md", "---\ntopic: About bluebird\n---\nPrivate\n");
  project.write("_inbox/old/wide.md", Buffer.from("\uFEFFWide", "utf16le"));
  fs.symlinkSync("../README.md", project.path("_inbox/link.md"));

  const listing = await project.sh("holdpoint triage; holdpoint triage --json", { as: "stranger" });
  expect(listing).toMatch(/Broken YAML[^]*line 2, column 14[^]*a link[^]*not UTF-8[^]*4 drafts/);
  expect(listing).not.toMatch(/bluebird|Private/);
  expect((await project.refusal(["triage", "found.md", "--to", "a.md"])).code).toBe("scan_failed");
  expect((await project.refusal(["triage", "link.md", "--to", "a.md"])).code).toBe("unreadable");
  expect((await project.refusal(["triage", "found.md", "--reject"])).code).toBe("reason_required");

  const reject = async (name) => (await project.json(["triage", name, "--reject", "-m", "Not ours"], dev)).to;
  const first = await reject("found.md");
  project.write("_inbox/found.md", "Again\n");
  expect(project.read(await reject("found.md"))).toBe("Again\n");
  expect(project.read(first)).toContain("Private");
  expect(fs.readlinkSync(project.path(await reject("link.md")))).toBe("../README.md");
});

test("rules sync mirrors one file and leaves the rest alone, and drift is reported", async ({ project }) => {
  expect((await project.refusal(["rules", "sync"])).message).toContain("rules: { source");
  await configure(project, "rules: { source: RULES.md }");
  expect((await project.refusal(["rules", "sync"])).message).toContain("RULES.md: The canonical rules file does not");
  project.write("RULES.md", "Be brief.\n");
  project.write("CLAUDE.md", "\uFEFFMine\r\n");
  fs.symlinkSync("AGENTS.md", project.path("GEMINI.md"));
  await project.json(["connect", "claude", "--yes"]);
  const before = project.read("CLAUDE.md");

  const check = () => project.run(["rules", "sync", "--check"], { as: "stranger" });
  expect(await check()).toMatchObject({ status: 1, stdout: expect.stringContaining("2 mirrors drifted") });
  expect((await project.refusal(["rules", "sync"], { as: "stranger" })).code).toBe("unbound");
  expect(project.read("CLAUDE.md")).toBe(before);
  expect(await project.sh("holdpoint rules sync", dev)).toMatch(/updated[^]*created[^]*same file as AGENTS.md/);
  expect(project.read("CLAUDE.md").slice(0, before.length)).toBe(before);
  expect(project.read("CLAUDE.md")).toContain("\r\nBe brief.\r\n");
  expect(fs.readlinkSync(project.path("GEMINI.md"))).toBe("AGENTS.md");
  expect((await check()).status).toBe(0);

  project.write("RULES.md", "Be kind.\n");
  project.write("AGENTS.md", project.read("AGENTS.md").replace("<!-- /holdpoint:rules -->", ""));
  expect((await project.refusal(["rules", "sync"])).message).toMatch(/AGENTS.md: .* line 1 is not closed/);
  expect(project.read("CLAUDE.md")).not.toContain("Be kind.");
  expect(await project.run(["doctor"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Rules out of sync (2)"),
  });
});
