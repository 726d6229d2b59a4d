import { execSync } from "node:child_process";
import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { TreeStore } from "@/server/git/tree-store";
import { testFolder } from "@/server/system/test-folder";
import { detectChecks, detectChecksInTree } from "./detect";
import { tryChecks } from "./try-checks";

const manifest = (scripts: object, rest = {}) => ({ "package.json": JSON.stringify({ scripts, ...rest }) });
const TESTED = manifest({ test: "vitest" });
const workflow = (...lines: string[]) => ({
  ".github/workflows/ci.yml": JSON.stringify({ on: ["push"], jobs: { ci: { steps: lines.map((run) => ({ run })) } } }),
});

test.each<[string, Record<string, string>, Record<string, string>, string?]>([
  ["an empty folder", {}, {}],
  ["a broken package.json", { "package.json": "{" }, {}],
  ["npm's placeholder", manifest({ test: 'echo "Error: no test specified" && exit 1' }), {}],
  ["npm with nothing to install", TESTED, { tests: "npm test" }],
  [
    "npm with a lockfile",
    { ...manifest({ test: "vitest", typecheck: "tsc", lint: "oxlint" }), "package-lock.json": "" },
    { tests: "npm test", typecheck: "npm run typecheck", lint: "npm run lint" },
    "npm ci",
  ],
  ["npm without a lockfile", manifest({}, { dependencies: { zod: "4" } }), {}, "npm install --no-package-lock"],
  ["pnpm", { ...TESTED, "pnpm-lock.yaml": "" }, { tests: "pnpm test" }, "pnpm install --frozen-lockfile"],
  ["bun", { ...TESTED, "bun.lock": "" }, { tests: "bun run test" }, "bun install --frozen-lockfile"],
  ["plain pytest files", { "tests/unit/test_a.py": "def test_a(): pass" }, { tests: "python3 -m pytest" }],
  ["unittest", { "test_a.py": "import unittest" }, { tests: "python3 -m unittest" }],
  [
    "unittest in a folder",
    { "tests/test_a.py": "import unittest" },
    { tests: "python3 -m unittest discover -s tests" },
  ],
  [
    "uv",
    { "pyproject.toml": "[tool.pytest.ini_options]\n[tool.ruff.lint]\n[tool.mypy]", "uv.lock": "" },
    { tests: "uv run pytest", typecheck: "uv run mypy .", lint: "uv run ruff check ." },
    "uv sync --locked",
  ],
  ["Cargo", { "Cargo.toml": "[workspace]" }, { tests: "cargo test --workspace" }],
  ["Make", { Makefile: "test := 1\nall check: build\nlint:\n" }, { tests: "make check", lint: "make lint" }],
  [
    "Go with a Makefile",
    { "go.mod": "", Makefile: "test:\nlint:\n" },
    { tests: "go test ./...", vet: "go vet ./...", lint: "make lint" },
  ],
  ["npm beside Cargo", { ...TESTED, "Cargo.toml": "" }, { "npm-tests": "npm test", "cargo-tests": "cargo test" }],
  [
    "scripts that write or watch",
    manifest({
      test: "CI=1 jest -u --watch",
      types: "tsc",
      lint: "npm run fix",
      fix: "eslint --fix . && prettier -w .",
    }),
    {
      tests: "CI=1 npx --no-install jest",
      typecheck: "npm run types",
      lint: "npx --no-install eslint .",
      format: "npx --no-install prettier . --check",
    },
  ],
  [
    "a flag passed on to a script",
    manifest({ lint: "npm run es -- --fix", es: "eslint ." }),
    { lint: "npx --no-install eslint ." },
  ],
  ["lint inside the tests", manifest({ test: "npm run lint && vitest", lint: "eslint ." }), { tests: "npm test" }],
  ["scripts that call each other", manifest({ test: "npm run a", a: "npm test" }), { tests: "npm test" }],
  ["a script file that publishes", { ...manifest({ lint: "sh x.sh" }), "x.sh": "eslint .\nnpm publish" }, {}],
  [
    "tests of built files",
    { ...manifest({ test: "ava", build: "tsup" }), "test/a.js": 'import a from "../dist/a.js"' },
    { tests: "npm run build && npm test" },
  ],
  [
    "a Makefile that installs first",
    {
      "go.mod": "",
      Makefile: "FLAGS = -race\r\ntest: deps\r\n\t@go test $(FLAGS) ./...\r\ndeps:\r\n\tgo get ./...\r\n",
    },
    { tests: "go test -race ./...", vet: "go vet ./..." },
  ],
  [
    "tools that are configured and never run",
    { "pyproject.toml": "[tool.mypy]", Makefile: "check:\n\truff check .\ntest:\n\tpytest\n" },
    { tests: "make test", lint: "make check" },
  ],
  [
    "a workflow",
    {
      "Cargo.toml": "",
      ...workflow("cargo test ${{ matrix.a }}", "cargo test --all-features\ncargo fmt", "cargo clippy $A"),
    },
    { tests: "cargo test --all-features", format: "cargo fmt --check" },
  ],
])("%s", (_, files, commands, setup) => {
  const checks = Object.fromEntries(Object.entries(commands).map(([name, run]) => [name, { run }]));
  expect(detectChecks(testFolder(files), (program) => !program.includes("/"))).toEqual({
    checks,
    setup,
    uninstalled: [],
  });
});

afterEach(() => vi.unstubAllEnvs());

function repository(files) {
  vi.stubEnv("XDG_CACHE_HOME", testFolder());
  const root = testFolder(files);
  execSync("git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Start", {
    cwd: root,
  });
  return root;
}

test("prefers what is installed", () => {
  const root = testFolder({ "pyproject.toml": "[tool.pytest]\n[tool.mypy]", "uv.lock": "" });
  expect(detectChecks(root, (program) => program === ".venv/bin/pytest")).toMatchObject({
    checks: { tests: { run: ".venv/bin/pytest" } },
    setup: undefined,
    uninstalled: [{ name: "typecheck", program: "mypy" }],
  });
});

test("reads a tree, whatever the working files say", async () => {
  const root = repository({
    "web/package.json": JSON.stringify({ scripts: { test: "node --test", lint: "absent-linter" } }),
  });
  fs.writeFileSync(`${root}/web/package.json`, "{}");
  const { checks } = await detectChecksInTree(new TreeStore(`${root}/web`), "HEAD");
  expect(checks).toEqual({ tests: { run: "npm test" } });
});

test("tries checks on a copy, and keeps tests that fail", async () => {
  const root = repository({ a: "1" });
  const runs = { format: "echo 2 > a", tests: "exit 1", lint: "absent-linter", vet: "grep 1 a" };
  const checks = Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, { run }]));
  expect(await tryChecks(root, { checks, setup: undefined, uninstalled: [] }, {})).toMatchObject([
    { why: "it rewrites a", kept: false },
    { result: "failed", kept: true },
    { result: "not_run", why: "absent-linter is not installed", kept: false },
    { result: "passed", kept: true },
  ]);
  expect(fs.readFileSync(`${root}/a`, "utf8")).toBe("1");
});
