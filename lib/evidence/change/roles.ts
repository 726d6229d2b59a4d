const TEST_FOLDER =
  /(^|\/)(tests?|specs?|e2e|testdata|test[-_]?(utils|helpers|data)|_*(tests|mocks|fixtures|snapshots)_*)\//;
const TEST_NAME =
  /[._-](test|spec)s?(-d)?\.\w+$|(^|\/)(test[_-][^/]*|tests?\.\w+|conftest\.py|setupTests\.\w+|(jest|vitest)[.-]setup\.\w+)$|Tests?\.\w+$|\.snap$/;

const CONFIG_NAMES = [
  /^(vitest|vite|jest|playwright|ava|karma|babel|eslint|xo|prettier|stylelint)\.(\w+\.)?(config|conf|workspace)\.\w+$/,
  /^\.(mocha|eslint|prettier|oxlint|stylelint|babel|swc|nyc|c8|coverage|npm|pylint)(rc|ignore)(\.\w+)?$/,
  /^(tsconfig|jsconfig|biome|pyrightconfig)[\w.-]*\.jsonc?$/,
  /^\.?(pytest|tox|mypy|setup|ruff|flake8|clippy|rustfmt|golangci|nextest)(\.(ini|cfg|toml|ya?ml))$|^\.flake8$/,
  /^(sitecustomize\.py|phpunit\.xml(\.dist)?|\.rspec|\.rubocop\.yml)$/,
];

const PROSE =
  /\.(md|mdx|rst|adoc|png|jpe?g|gif)$|(^|\/)(LICEN[CS]E|CHANGELOG|AUTHORS|NOTICE|\.git\w+|\.editorconfig)[^/]*$|^(docs?|\.github|\.vscode|\.changeset)\//i;

export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || hasTestName(path);
}

export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path);
}

export function isConfigFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return CONFIG_NAMES.some((pattern) => pattern.test(name)) || path.endsWith(".cargo/config.toml");
}

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

/** False for a check that is plainly a linter, a type checker or a build. */
export function mayRunTests(name: string, command: string): boolean {
  const isStatic = /lint|type|tsc|mypy|pyright|ruff|flake8|clippy|biome|prettier|fmt|format|\bvet\b|build|knip|spell/i;
  return /test|spec\b/i.test(name) || !isStatic.test(`${name} ${command}`);
}
