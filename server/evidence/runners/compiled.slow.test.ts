import { expect, test } from "vitest";
import { capture, isInstalled, testProject } from "./test-capture";

test.skipIf(!isInstalled("go"))("go test (skipped unless installed)", { timeout: 180_000 }, async () => {
  const root = testProject({
    "go.mod": "module example.com/m\n\ngo 1.19\n",
    Makefile: "test:\n\t@go test ./...\n",
    "sum/a_test.go": `package sum
import "testing"
func TestAdds(t *testing.T) { t.Log("unseen") }
func TestTable(t *testing.T) {
  t.Run("one", func(t *testing.T) { t.Skip() })
  t.Run("two", func(t *testing.T) { t.Error("got 3") })
}`,
    "broken/b_test.go": 'package broken\nimport "testing"\nfunc TestB(t *testing.T) { absent() }',
  });
  const ran = await capture(root, "make");
  expect(ran.listed, ran.output).toEqual([
    "failed broken/b_test.go",
    "passed sum/a_test.go › TestAdds",
    "skipped sum/a_test.go › TestTable › one",
    "failed sum/a_test.go › TestTable › two",
    "failed sum/a_test.go › TestTable",
  ]);
  expect(ran.tests[3]).toMatchObject({ line: 4, message: "a_test.go:6: got 3" });
  expect(ran.output).toMatch(/--- FAIL: TestTable .*\n *--- FAIL: TestTable\/two .*\n +a_test.go:6: got 3\nFAIL\n/);
  expect(ran.output).not.toMatch(/unseen|=== RUN|"Action"/);
  expect(ran.end).toEqual({ kind: "exited", code: 2 });
});

test.skipIf(!isInstalled("go"))(
  "Go's lines that never ran (skipped unless installed)",
  { timeout: 180_000 },
  async () => {
    const root = testProject({
      "go.mod": "module example.com/m\n\ngo 1.19\n",
      "a.go": "package m\nfunc F(n int) int {\n  if n > 0 {\n    return 1\n  }\n  return 2\n}",
      "a_test.go": 'package m\nimport "testing"\nfunc TestF(t *testing.T) { F(0) }',
    });
    const { linesRun } = await capture(root, "go test ./...", { coverage: true });
    expect(linesRun.get("a.go").missed).toEqual(new Set([4]));
  },
);

test.skipIf(!isInstalled("cargo"))("cargo test (skipped unless installed)", { timeout: 180_000 }, async () => {
  const root = testProject({
    "Cargo.toml": '[workspace]\nmembers = ["m"]\nresolver = "2"',
    "m/Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"',
    "m/src/lib.rs": "mod sum;\n/// ```\n/// m::one();\n/// ```\npub fn one() {}\n#[test] #[ignore] fn later() {}",
    "m/src/sum.rs": `#[cfg(test)] mod tests {
      #[test] #[should_panic] fn adds() { panic!() }
      #[test] fn carries() { println!("test fake ... ok"); assert_eq!(1, 2) }
    }`,
  });
  const ran = await capture(root, "cd m && cargo test -q --no-fail-fast -- --test-threads=1");
  expect(ran.listed, ran.output).toEqual([
    "skipped m/src/lib.rs › later",
    "passed m/src/lib.rs › doctest › one",
    "passed m/src/sum.rs › sum › tests › adds",
    "failed m/src/sum.rs › sum › tests › carries",
  ]);
  expect(ran.tests[3]).toMatchObject({ line: 3, message: expect.stringMatching(/^assertion.*\n +left: 1/) });
  expect(ran.end).toEqual({ kind: "exited", code: 101 });
});
