import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import * as z from "zod";
import { ifPresent, readText } from "@/server/system/files";

export interface Toolchain {
  kind: string;
  /** Commands by check name; null where the project has no such check. */
  checks: Record<string, string | null>;
  setup?: string;
}

interface ProjectFiles {
  has(...names: string[]): boolean;
  /** The text of those that exist, joined. */
  text(...names: string[]): string;
  glob(...patterns: string[]): string[];
}

export function toolchainsIn(root: string): Toolchain[] {
  const files: ProjectFiles = {
    has: (...names) => names.some((name) => fs.existsSync(path.join(root, name))),
    text: (...names) => names.map((name) => ifPresent(() => readText(path.join(root, name))) ?? "").join("\n"),
    glob: (...patterns) => globSync(patterns, { cwd: root }).toSorted(),
  };
  const native = [node, python, cargo, go].flatMap((detect) => detect(files) ?? []);
  return [...native, make(files, native)];
}

const PACKAGE_MANAGERS = [
  { name: "pnpm", lockfiles: ["pnpm-lock.yaml"], install: "pnpm install --frozen-lockfile" },
  { name: "yarn", lockfiles: ["yarn.lock"], install: "yarn install --frozen-lockfile" },
  { name: "bun", lockfiles: ["bun.lock", "bun.lockb"], install: "bun install --frozen-lockfile" },
  { name: "npm", lockfiles: ["package-lock.json", "npm-shrinkwrap.json"], install: "npm ci" },
];

const namedStrings = z.record(z.string(), z.string()).catch({});
const packageSchema = z.object({ scripts: namedStrings, dependencies: namedStrings, devDependencies: namedStrings });

function node(files: ProjectFiles): Toolchain | null {
  const manifest = parsePackage(files.text("package.json"));
  if (!manifest) return null;
  const { scripts, dependencies, devDependencies } = manifest;
  const locked = PACKAGE_MANAGERS.find(({ lockfiles }) => files.has(...lockfiles));
  const manager = locked?.name ?? "npm";
  const run = (...names: string[]): string | null => {
    const script = names.find((name) => scripts[name] && !scripts[name].includes("no test specified"));
    if (!script) return null;
    // `bun test` is Bun's own runner, not the script.
    return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
  };
  const hasDependencies = Object.keys({ ...dependencies, ...devDependencies }).length > 0;
  return {
    kind: manager,
    checks: { tests: run("test"), typecheck: run("typecheck", "type-check"), lint: run("lint") },
    setup: locked?.install ?? (hasDependencies ? "npm install --no-package-lock" : undefined),
  };
}

/** Null for a missing or broken manifest, whose scripts could not be run either. */
function parsePackage(text: string): z.output<typeof packageSchema> | null {
  try {
    return packageSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

const PYTHON_MANAGERS = [
  { lockfile: "uv.lock", prefix: "uv run ", install: "uv sync --locked" },
  { lockfile: "poetry.lock", prefix: "poetry run ", install: "poetry install" },
];

function python(files: ProjectFiles): Toolchain | null {
  const config = files.text("pyproject.toml", "setup.cfg", "tox.ini", ...files.glob("requirements*.txt"));
  const testFiles = files.glob("{,test/,tests/,test/**/,tests/**/}{test_*,*_test}.py");
  if (testFiles.length === 0 && !files.has("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini")) return null;
  const manager = PYTHON_MANAGERS.find(({ lockfile }) => files.has(lockfile));
  const tool = (command: string): string => `${manager?.prefix ?? "python3 -m "}${command}`;

  const usesPytest =
    /\bpytest\b/.test(config) ||
    files.has("pytest.ini", "conftest.py", "tests/conftest.py") ||
    testFiles.some((file) => !/\b(unittest|TestCase)\b/.test(files.text(file)));
  const unittest = `${manager ? `${manager.prefix}python` : "python3"} -m unittest${discoveryFlags(testFiles, files)}`;
  const usesMypy = /^\[(tool\.)?mypy\b/m.test(config) || files.has("mypy.ini", ".mypy.ini");
  const usesRuff = /^\[tool\.ruff\b/m.test(config) || files.has("ruff.toml", ".ruff.toml");
  return {
    kind: "python",
    checks: {
      tests: usesPytest ? tool("pytest") : testFiles.length > 0 ? unittest : null,
      typecheck: usesMypy ? tool("mypy .") : null,
      lint: usesRuff ? `${manager?.prefix ?? ""}ruff check .` : null,
    },
    setup: manager?.install,
  };
}

/** Left to itself, unittest looks only inside packages, and would find no tests in a plain folder. */
function discoveryFlags(testFiles: string[], files: ProjectFiles): string {
  const folder = ["tests", "test"].find((name) => testFiles.some((file) => file.startsWith(`${name}/`)));
  return folder && !files.has(`${folder}/__init__.py`) ? ` discover -s ${folder}` : "";
}

function cargo(files: ProjectFiles): Toolchain | null {
  if (!files.has("Cargo.toml")) return null;
  const isWorkspace = /^\[workspace\]/m.test(files.text("Cargo.toml"));
  return { kind: "cargo", checks: { tests: isWorkspace ? "cargo test --workspace" : "cargo test" } };
}

function go(files: ProjectFiles): Toolchain | null {
  return files.has("go.mod") ? { kind: "go", checks: { tests: "go test ./...", vet: "go vet ./..." } } : null;
}

/** A Makefile beside another toolchain mostly wraps it, so it only fills the gaps. */
function make(files: ProjectFiles, others: Toolchain[]): Toolchain {
  const rules = files.text("GNUmakefile", "Makefile", "makefile").matchAll(/^([\w .-]+?)\s*::?(?![:=])/gm);
  const targets = new Set([...rules].flatMap(([, names = ""]) => names.split(" ")));
  const run = (check: string, ...names: string[]): string | null => {
    const target = names.find((name) => targets.has(name));
    return target && !others.some(({ checks }) => checks[check]) ? `make ${target}` : null;
  };
  return { kind: "make", checks: { tests: run("tests", "test", "check"), lint: run("lint", "lint") } };
}
