import type { Kind } from "./known-tools";
import { JAVASCRIPT_TEST, type Package, type ProjectFiles, PYTHON_TEST } from "./project-files";

export interface Toolchain {
  family: string;
  /** What to run where the project names no command of its own. */
  checks: Partial<Record<Kind, string | null>>;
  setup?: string;
}

export function toolchainsIn(files: ProjectFiles): Toolchain[] {
  return [node, python, cargo, go].flatMap((detect) => detect(files) ?? []);
}

const PACKAGE_MANAGERS = [
  { name: "pnpm", lockfiles: ["pnpm-lock.yaml"], install: "pnpm install --frozen-lockfile", exec: "pnpm exec" },
  { name: "yarn", lockfiles: ["yarn.lock"], install: "yarn install --frozen-lockfile", exec: "yarn run" },
  { name: "bun", lockfiles: ["bun.lock", "bun.lockb"], install: "bun install --frozen-lockfile", exec: "bun run" },
  { name: "npm", lockfiles: ["package-lock.json", "npm-shrinkwrap.json"], install: "npm ci", exec: "npx --no-install" },
];

export interface PackageManager {
  name: string;
  /** Starts a program of an installed package, and downloads none. */
  exec: string;
  install?: string;
}

export const NPM: PackageManager = { name: "npm", exec: "npx --no-install" };

export function packageManager(files: ProjectFiles): PackageManager {
  return PACKAGE_MANAGERS.find(({ lockfiles }) => files.has(...lockfiles)) ?? NPM;
}

function node(files: ProjectFiles): Toolchain | null {
  const root = files.packages.get(".");
  if (!root) return null;
  const install = dependenciesOf(root).length > 0 ? "npm install --no-package-lock" : undefined;
  return { family: "node", checks: {}, setup: packageManager(files).install ?? install };
}

function dependenciesOf({ dependencies, devDependencies }: Package): string[] {
  return Object.keys({ ...dependencies, ...devDependencies });
}

/** The tests import built files: by their path, or by the name of a package here whose entry point is built. */
export function testsNeedBuild(files: ProjectFiles): boolean {
  const packages = [...files.packages.values()];
  const built = packages
    .filter(({ name, main, exports }) => name && /"(\.\/)?(dist\w*|build|out)\//.test(JSON.stringify([main, exports])))
    .map(({ name }) => name);
  const tested = packages.filter(({ scripts }) => scripts.test);
  if (tested.flatMap(dependenciesOf).some((name) => built.includes(name))) return true;
  const imports = files.text(...files.matching(JAVASCRIPT_TEST)).matchAll(/(?:from |require\(|import\()["']([^"']+)/g);
  return [...imports].some(
    ([, name = ""]) => built.includes(name) || /^(\.\.?\/)+(dist\w*|build|out)(\/|$)/.test(name),
  );
}

const PYTHON_MANAGERS = [
  { lockfile: "uv.lock", prefix: "uv run ", install: "uv sync --locked" },
  { lockfile: "poetry.lock", prefix: "poetry run ", install: "poetry install" },
];

function python(files: ProjectFiles): Toolchain | null {
  const config = files.text("pyproject.toml", "setup.cfg", "tox.ini", ...files.matching(/^requirements[^/]*\.txt$/));
  const testFiles = files.matching(PYTHON_TEST);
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
    family: "python",
    checks: {
      tests: usesPytest ? tool("pytest") : testFiles.length > 0 ? unittest : null,
      typecheck: usesMypy ? tool(/^files *=/m.test(config + files.text("mypy.ini")) ? "mypy" : "mypy .") : null,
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
  return { family: "cargo", checks: { tests: isWorkspace ? "cargo test --workspace" : "cargo test" } };
}

function go(files: ProjectFiles): Toolchain | null {
  return files.has("go.mod") ? { family: "go", checks: { tests: "go test ./...", vet: "go vet ./..." } } : null;
}
