import { expect, test } from "../support/fixtures";
import { GREEN, otherSuite, RED, runCount, shop, SOURCE, source, suite, TESTS, write } from "./shop";

const BENT = { ...RED, ...suite(TESTS.total, TESTS.discount.replace("180", "160")) };

test("it leaves no trace in the repository, and runs nothing on content that it has seen", async ({ folder }) => {
  await shop(folder, RED);
  await write(folder, GREEN);
  const everything = () => folder.sh("find . -type f -exec cksum {} + | sort; find . -type d | sort");
  const before = await everything();
  expect(await folder.json(["prove"])).toMatchObject({ verdict: "proven", complete: true });
  expect(await everything()).toBe(before);

  const runs = runCount(folder);
  await folder.sh("git switch -qc fix && git commit -qam Fix && git switch -q main");
  expect(await folder.json(["prove", "fix"])).toMatchObject({ verdict: "proven" });
  expect(runCount(folder)).toBe(runs);
});

test("the checks are the base's, and are detected where it names none", async ({ folder }) => {
  await folder.sh("git init -qb trunk");
  await folder.commit({ ...GREEN, "package.json": '{ "scripts": { "test": "node --test" } }' });
  await folder.sh("git switch -qc work");
  await folder.commit({ ...RED, "holdpoint.yaml": "checks: { tests: 'true' }\n" });
  expect(await folder.json(["prove"])).toMatchObject({ verdict: "failed", summary: expect.stringContaining("tenth") });
});

test("Markdown and SARIF name the test and its line, and its name stays text", async ({ folder }) => {
  const named = (files) =>
    suite(files["test/cart.test.js"].split("\n").slice(3).join("\n").replace("a tenth", "<b>|@all"));
  await shop(folder, { ...GREEN, ...named(GREEN) });
  await write(folder, { ...BENT, ...named(BENT) });
  const { stdout: markdown } = await folder.run(["prove", "--format", "markdown"]);
  expect(markdown).toContain("## Holdpoint: Question");
  expect(markdown).toContain("+ assert.equal(cart.discount(200), 160);");
  expect(markdown).not.toMatch(/<b>|@all/);
  const { runs } = JSON.parse((await folder.run(["prove", "--format", "sarif"])).stdout);
  expect(runs[0].results).toMatchObject([
    {
      ruleId: "tests_bent",
      level: "warning",
      locations: [{ physicalLocation: { artifactLocation: { uri: "test/cart.test.js" }, region: { startLine: 7 } } }],
    },
  ]);
});

test("what stands in the way is named, and the verdict is unknown", async ({ folder }) => {
  const why = async (args: string[] = [], cwd = ".") => {
    const { status, stdout } = await folder.run(["--json", "prove", ...args], { cwd });
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, verdict: "unknown" });
    return JSON.parse(stdout).rows[0].found;
  };
  expect(await why()).toContain("not in a git repository");
  await folder.sh("git init -qb main");
  await folder.commit({ "notes.txt": "one\n" });
  expect(await why()).toContain("Nothing differs from `main`");
  await folder.sh("git switch -qc work");
  await folder.commit({ "notes.txt": "two\n" });
  expect(await why()).toContain("No check was found");
  expect(await why(["--base", "nowhere"])).toContain("Git knows no `nowhere`");
  expect(await why(["nothing"])).toContain("Git knows no commit `nothing`");
  await folder.sh(
    `git switch -q main; git clone -q --depth 1 --no-single-branch -b work "file://$PWD" ../shallow; git switch -q work`,
  );
  expect(await why([], "../shallow")).toContain("shallow");

  await folder.commit({
    "holdpoint.yaml": "checks: { tests: { run: sleep 600, timeout: 1 } }\n",
  });
  folder.write("notes.txt", "three\n");
  expect(await why(["--base", "HEAD"])).toContain("ran past its limit of 1 s");
  await folder.commit({ "holdpoint.yaml": "checks: { tests: yes flood }\n" });
  expect(await why(["--base", "HEAD"])).toContain("printed more than 250 MB");
});

test("an interruption ends the run, and gives unknown", async ({ folder }) => {
  await shop(folder, { "holdpoint.yaml": "checks: { tests: 'touch ~/started; sleep 600' }\n" });
  folder.write("notes.txt");
  const { child, closed } = folder.start("holdpoint", ["prove"]);
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
  await expect.poll(() => folder.list("../home")).toContain("started");
  child.kill("SIGINT");
  expect((await closed)[0]).toBe(1);
  expect(said).toMatch(/Running tests on the change[^]*Unknown: It was interrupted/);
});

test("--deep marks the hunk that no test notices, and the line that never ran", async ({ folder }) => {
  await shop(folder, RED);
  await write(folder, source("exports.tax = (price) => {\n  return price * 1.2;\n};\n", SOURCE.total, SOURCE.discount));
  const { verdict, findings } = await folder.json(["prove", "--deep"]);
  expect(verdict).toBe("proven");
  expect(findings.find(({ kind }) => kind === "hunk_unnoticed").locations).toMatchObject([
    { file: "src/cart.js", line: 1 },
  ]);
  expect(findings.find(({ kind }) => kind === "lines_not_run").locations).toMatchObject([
    { file: "src/cart.js", line: 2 },
  ]);
});

test("installed packages that git does not ignore are lent, and are no part of the change", async ({ folder }) => {
  await shop(folder, RED);
  await write(folder, {
    ...source(SOURCE.total, 'exports.discount = (price) => price * require("rate");\n'),
    "node_modules/rate/index.js": "module.exports = 0.9;\n",
    ...otherSuite("node_modules/rate/rate.test.js", TESTS.tax),
    "env311/pyvenv.cfg": "home = /usr/bin\n",
    "env311/lib/pip/test_pip.py": "def test_theirs():\n    assert True\n",
  });
  expect(await folder.json(["prove"])).toMatchObject({ verdict: "proven", notices: [] });

  // In a new folder of source, that name hides nothing.
  await write(folder, { "tax/pyvenv.cfg": "", "tax/lib/rates.js": "", ...otherSuite("tax/tax.test.js", TESTS.tax) });
  expect((await folder.json(["prove"])).summary).toContain("No check runs the tests in `tax/tax.test.js");
  await folder.sh("rm -r tax");

  // Nor among the project's own files.
  await write(folder, { "src/pyvenv.cfg": "", ...otherSuite("src/new.test.js", TESTS.tax) });
  expect((await folder.json(["prove"])).summary).toContain("No check runs the tests in `src/new.test.js");
});
