import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { findMixedFormat } from "./mixed-files";

const split = (path, before, after) => findMixedFormat(path).split(before, after);
const rust = (source, expected) =>
  `fn f() -> u8 { ${source} }\n\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn a() { assert_eq!(f(), ${expected}); }\n}\n`;

test("crosses a Rust file's source and tests", async () => {
  expect(await split("src/lib.rs", rust(1, 1), rust(2, 2))).toEqual({
    changesTests: true,
    changesSource: true,
    newSourceOldTests: rust(2, 1),
    oldSourceNewTests: rust(1, 2),
  });
  expect(await split("src/lib.rs", rust(1, 1), rust(1, 2))).toMatchObject({ changesTests: true, changesSource: false });
  expect(await split("src/lib.rs", rust(1, 1), rust(2, 1))).toMatchObject({ changesTests: false, changesSource: true });
});

test("puts a deleted Rust test back in its module", async () => {
  const result = await split("a.rs", "mod m { fn f() {} #[test] fn t() {} }", "mod m { fn g() {} }");
  expect(result.newSourceOldTests).toBe("mod m { fn g() {} \n#[test] fn t() {}\n}");
  expect(result.oldSourceNewTests).toBe("mod m { fn f() {}  }");
});

test("crosses Vitest's in-source tests", async () => {
  const file = (a, b) =>
    `export const n = ${a};\nif (import.meta.vitest) {\n  it("n", () => expect(n).toBe(${b}));\n}\n`;
  expect((await split("n.ts", file(1, 1), file(2, 2))).newSourceOldTests).toBe(file(2, 1));
});

test("tells the checks in package.json from the rest", async () => {
  const [before, after] = [
    { version: "1", scripts: { test: "jest" } },
    { version: "2", scripts: { test: "true", release: "jest && npm publish" }, jest: { bail: 1 } },
  ];
  const result = await split("a/package.json", `\uFEFF${JSON.stringify(before)}`, JSON.stringify(after));
  expect(JSON.parse(result.newSourceOldTests)).toEqual({ version: "2", scripts: { ...after.scripts, test: "jest" } });
  expect(JSON.parse(result.oldSourceNewTests)).toEqual({ version: "1", scripts: { test: "true" }, jest: { bail: 1 } });
  expect((await split("package.json", JSON.stringify(before), result.newSourceOldTests)).changesTests).toBe(false);
});

test("tells the checks in TOML manifests from the rest", async () => {
  const project = `[project]\nname = "a"\n`;
  const deselected = `${project}[tool.pytest.ini_options]\naddopts = "-k 'not slow'"\n`;
  expect(await split("pyproject.toml", project, deselected)).toMatchObject({
    changesTests: true,
    changesSource: false,
  });
  const result = await split("Cargo.toml", `[[bin]]\nname = "a"\n`, `[[bin]]\nname = "b"\ntest = false\n`);
  expect(parse(result.newSourceOldTests)).toEqual({ bin: [{ name: "b" }] });
  expect(parse(result.oldSourceNewTests)).toEqual({ bin: [{ name: "a", test: false }] });
});

test.each(["package.json", "Cargo.toml", "lib.rs"])("takes a broken %s for source", async (path) => {
  expect(await split(path, "{}", "#[test {{")).toMatchObject({ changesTests: false, changesSource: true });
});
