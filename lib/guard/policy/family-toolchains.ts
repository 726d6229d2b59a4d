import { always, type CommandFamily, type Row } from "./family";

/** A project's own script or target, where only its name tells what it does. */
const SHIPS: Row = { rule: "publish", with: /^(deploy|publish|release)([:_-](?!check|dry|notes|test|build).*)?$/ };
const FIXES: Row = { rule: "edit", with: /^(--fix|--write|--update-?[sS]napshots?|-u$)/ };
const CHECKS_ONLY: Row = { rule: "verify", with: /^(--check|--check-only|--diff|--list-different|-l)$/ };

const JAVASCRIPT: CommandFamily[] = [
  // Only npm's `-w` takes a value.
  { programs: "npm", valued: "-w", rows: [{ rule: "lockfile_install", on: "install i ci", with: /^-w$/, bare: true }] },
  {
    programs: "npm pnpm yarn bun",
    valued: "--prefix -C --dir --cwd --workspace --filter -F --registry --omit --include --loglevel --cache",
    rows: [
      { rule: "publish", on: "publish unpublish deprecate dist-tag owner access npm.publish" },
      { rule: "credentials", on: "login logout adduser token npm.login" },
      { rule: "system", on: "config.set config.delete set" },
      { rule: "read", on: "audit", bare: true },
      { rule: "read", on: "ls list view info show outdated why explain root bin help search config pkg.get whoami" },
      {
        rule: "install",
        on: "install i add update upgrade uninstall remove",
        with: /^(-g|--global|--location=global)$/,
      },
      { rule: "lockfile_install", on: "install i ci", bare: true },
      { rule: "install", on: "install i add link global create dlx x" },
      { rule: "install", on: "workspace", with: /^add$/ },
      SHIPS,
      { rule: "verify", on: "test t run.test" },
      { rule: "project" },
    ],
  },
  {
    programs: "playwright cypress",
    rows: [{ rule: "install", on: "install install-deps" }, FIXES, { rule: "verify" }],
  },
  { programs: "tsc vue-tsc", rows: [{ rule: "verify", with: /^--noEmit$/ }, { rule: "project" }] },
  always("project", "vite next nuxt astro webpack rollup esbuild tsup turbo nx babel tailwindcss ng prisma c8 nyc"),
  always("project", "drizzle-kit knex sequelize sequelize-cli typeorm storybook svelte-kit graphql-codegen lerna"),
  {
    programs: "supabase",
    rows: [
      { rule: "read", on: "status migration.list" },
      { rule: "project", on: "gen db.diff db.lint migration.new test" },
    ],
  },
];

const PIP_OPTIONS = "-r --requirement -c --constraint -i --index-url --extra-index-url --python --group --extra";

const PYTHON: CommandFamily[] = [
  {
    programs: "pip",
    valued: PIP_OPTIONS,
    rows: [
      { rule: "read", on: "list show freeze check index help debug" },
      { rule: "lockfile_install", on: "install", bare: true },
      { rule: "install" },
    ],
  },
  {
    programs: "uv poetry pipenv pdm hatch",
    valued: `${PIP_OPTIONS} --directory --project --with --without -E`,
    rows: [
      { rule: "publish", on: "publish" },
      { rule: "read", on: "tree show check pip.list pip.show pip.freeze pip.check python.list python.find env.info" },
      { rule: "lockfile_install", on: "sync install pip.install", bare: true },
      { rule: "lockfile_install", on: "pip.sync" },
      { rule: "install", on: "add install pip.install tool python.install self" },
      { rule: "project" },
    ],
  },
  { programs: "ruff", rows: [CHECKS_ONLY, FIXES, { rule: "edit", on: "format" }, { rule: "verify" }] },
  { programs: "jupyter", rows: [{ rule: "project", on: "nbconvert execute" }] },
  { programs: "twine", rows: [{ rule: "verify", on: "check" }, { rule: "publish" }] },
  always(
    "project",
    "tox nox coverage pre-commit virtualenv pip-compile sphinx-build uvicorn flask django-admin alembic",
  ),
];

const COMPILED: CommandFamily[] = [
  {
    programs: "cargo",
    valued: "--manifest-path -p --package --features -Z --config --color",
    rows: [
      { rule: "publish", on: "publish yank owner release" },
      { rule: "credentials", on: "login logout" },
      { rule: "install", on: "install uninstall add binstall" },
      { rule: "read", on: "tree metadata search version help" },
      CHECKS_ONLY,
      FIXES,
      { rule: "verify", on: "test t check c clippy nextest bench audit" },
      { rule: "project" },
    ],
  },
  {
    programs: "go",
    valued: "-C",
    rows: [
      { rule: "install", on: "install get" },
      { rule: "install", on: "run", with: /^[\w./-]+@[\w.-]+$/ },
      { rule: "system", on: "env", with: /^-[wu]$/ },
      { rule: "read", on: "list version env doc help mod.graph mod.why mod.verify" },
      { rule: "verify", on: "test vet" },
      { rule: "lockfile_install", on: "mod.download mod.tidy mod.vendor" },
      { rule: "project" },
    ],
  },
  { programs: "rustup", rows: [{ rule: "read", on: "show which toolchain.list" }, { rule: "install" }] },
  {
    programs: "make gmake just task rake",
    valued: "-C -f --directory --file",
    rows: [
      SHIPS,
      { rule: "install", on: "install uninstall" },
      { rule: "verify", on: "test check lint", bare: true },
      { rule: "project" },
    ],
  },
  { programs: "mvn mvnw gradle gradlew", rows: [SHIPS, { rule: "project" }] },
  {
    programs: "bundle composer dotnet mix swift deno",
    rows: [
      { rule: "publish", on: "nuget.push hex.publish" },
      { rule: "install", on: "add require global tool.install" },
      { rule: "lockfile_install", on: "install restore deps.get", bare: true },
      { rule: "verify", on: "test" },
      { rule: "project" },
    ],
  },
  always("project", "cmake ninja meson bazel cc gcc g++ clang clang++ rustc javac java protoc rails"),
  always("project", "artisan sbt dart flutter zig xcodebuild buf sqlc mkdocs hugo clang-tidy dot pandoc"),
];

export const TOOLCHAINS: CommandFamily[] = [
  ...JAVASCRIPT,
  ...PYTHON,
  ...COMPILED,
  {
    programs: `jest vitest mocha ava eslint oxlint biome stylelint prettier pytest unittest py_compile mypy pyright
      flake8 pylint bandit golangci-lint staticcheck shellcheck ctest rspec rubocop phpunit pest phpstan
      svelte-check knip markdownlint yamllint actionlint hadolint cspell codespell`,
    rows: [FIXES, { rule: "edit", with: /^-w$/ }, { rule: "verify" }],
  },
  {
    programs: "black isort rustfmt gofmt goimports clang-format shfmt pint",
    rows: [{ rule: "edit", with: /^-w$/ }, CHECKS_ONLY, { rule: "edit" }],
  },
];
