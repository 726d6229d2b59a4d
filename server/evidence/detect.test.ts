import { expect, test } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { detectChecks } from "./detect";

const manifest = (scripts: object, rest = {}) => ({ "package.json": JSON.stringify({ scripts, ...rest }) });
const TESTED = manifest({ test: "vitest" });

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
])("%s", (_, files, commands, setup) => {
  const checks = Object.fromEntries(Object.entries(commands).map(([name, run]) => [name, { run }]));
  expect(detectChecks(testFolder(files))).toEqual({ checks, setup });
});
