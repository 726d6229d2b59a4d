import { commandProgram } from "@/lib/shell/line";
import { afterOptions, namesIn } from "@/lib/shell/options";

export type Kind = "tests" | "typecheck" | "lint" | "format" | "vet" | "build";

export interface Tool {
  /** Two commands with the same name do the same job. */
  name: string;
  family: string;
  kind: Kind;
}

/** Programs, with `:` before a subcommand. */
const TOOLS: Record<string, Partial<Record<Kind, string>>> = {
  node: {
    tests:
      "vitest jest mocha ava tap uvu jasmine borp karma playwright:test bun:test deno:test react-scripts:test ng:test",
    typecheck: "tsc tsgo vue-tsc svelte-check tsd astro:check",
    lint: "eslint oxlint biome xo standard stylelint knip next:lint",
    format: "prettier dprint oxfmt",
    build: "unbuild tsup tsdown rollup webpack esbuild vite:build",
  },
  python: {
    tests: "pytest unittest",
    typecheck: "mypy pyright basedpyright stubtest ty:check",
    lint: "ruff:check flake8 pylint",
    format: "ruff:format black isort",
  },
  cargo: { tests: "cargo:test cargo:nextest", lint: "cargo:clippy", format: "cargo:fmt" },
  go: { tests: "go:test gotestsum", vet: "go:vet", lint: "golangci-lint:run staticcheck" },
};
const KINDS: Kind[] = ["tests", "typecheck", "lint", "format", "vet", "build"];

const LAUNCHER =
  /^((uv|poetry|pdm|pipenv|coverage) run|(pnpm|npm|yarn) exec|npx|bunx|cross-env|env|c8|nyc|python[\d.]*(?= .*-m ))( |$)/;
const LAUNCHER_OPTIONS = "--group --extra --python --package --source --include --rcfile --reporter -W -X";

/** `pytest -q` in `uv run --locked python -m pytest -q`. */
export function withoutLaunchers(words: readonly string[]): string[] {
  const named = [commandProgram(words), ...words.slice(1)];
  const launcher = LAUNCHER.exec(named.join(" "))?.[1];
  if (!launcher) return named;
  const rest = afterOptions(named.slice(launcher.split(" ").length), LAUNCHER_OPTIONS);
  const start = rest.findIndex((word) => !/^\w+=/.test(word));
  return start < 0 ? named : withoutLaunchers(rest.slice(start));
}

export function toolOf(words: readonly string[]): Tool | null {
  const [program = "", ...args] = withoutLaunchers(words);
  if (["node", "tsx"].includes(program) && args.includes("--test"))
    return { name: "node --test", family: "node", kind: "tests" };
  for (const [family, kinds] of Object.entries(TOOLS)) {
    for (const kind of KINDS) {
      const name = namesIn(kinds[kind] ?? "").find((known) => [program, `${program}:${args[0]}`].includes(known));
      if (name) return { name: kind === "tests" && family !== "node" ? `${family} tests` : name, family, kind };
    }
  }
  return null;
}

const INSTALLS_OR_PUBLISHES = [
  /^(npm|pnpm|yarn|bun) (i|ci|install|add|update|upgrade|dlx|audit|publish|version|link)( |$)|^yarn$/,
  /^(pip[\d.]*|pipx|uvx|tox|nox|pre-commit|corepack|rustup|curl|wget|ssh|scp|sudo|apt(-get)?|brew|docker(-compose)?)( |$)/,
  /^(uv|poetry|pdm) (sync|pip|add|lock|tool|update)|^go (get|generate|mod (tidy|download))|^cargo (update|fix)/,
  /^go run \S+@|^git (add|commit|push|pull|fetch|clone|checkout|reset|clean|stash|tag|submodule)/,
  /^(gh|np|twine|codecov|coveralls|semantic-release|changeset|vercel|netlify|gh-pages)( |$)/,
  /^(?!echo |printf )\S+ (install|publish|deploy|release|upload)( |$)/,
];
const REWRITES_OR_WAITS =
  /^(automd|lint-staged|nodemon|ptw)( |$)|^sed .*-i|^(gofmt|goimports|gofumpt) .*-w|^cargo watch/;

const WRITING_FLAGS =
  /\s(--(write|fix|fix-only|unsafe|unsafe-fixes|apply|apply-unsafe|allow-dirty|update|update-?[sS]napshots?|snapshot-update|test-update-snapshots|watch|watchAll|ui|looponfail)(=true)?|--fix-type[= ]\S+)(?=\s|$)/g;

/** What else it takes for a program to leave files alone and end: flags to drop, and one to add unless it has it. */
const READ_ONLY: { program: RegExp; drop?: RegExp; add?: string; has?: RegExp }[] = [
  { program: /^prettier /, drop: /\s-w(?=\s|$)/g, add: "--check", has: /\s(--check|-c|-l|--list-different)\b/ },
  { program: /^(ruff format|black|isort|cargo fmt|oxfmt)\b/, add: "--check", has: /\s--(check|diff)\b/ },
  { program: /^vitest\b/, drop: /\s(-u|-w|watch|dev)(?=\s|$)/g },
  { program: /^(jest|ava|playwright|bun test)\b/, drop: /\s-u(?=\s|$)/g },
  { program: /^(tsc|vue-tsc|mocha|ava|rollup)\b/, drop: /\s-w(?=\s|$)/g },
  { program: /^go test\b/, drop: /\s-update(?=\s|$)/g },
  { program: /^react-scripts test\b/, add: "--watchAll=false", has: /--watchAll=false/ },
  { program: /^ng test\b/, add: "--watch=false", has: /--watch=false|--no-watch/ },
  { program: /^karma start\b/, add: "--single-run", has: /--single-run/ },
];

/** The command as it is if it is harmless, else a form of it that is, else null. */
export function harmlessForm(text: string, words: readonly string[]): string | null {
  const bare = withoutLaunchers(words).join(" ");
  const fetches = /^(uv run .*--with\b|npx (-y|--yes) )/.test(words.join(" "));
  if (fetches || [...INSTALLS_OR_PUBLISHES, REWRITES_OR_WAITS].some((pattern) => pattern.test(bare))) return null;
  if (bare.startsWith("dprint fmt")) return text.replace("dprint fmt", "dprint check");
  const { drop, add, has } = READ_ONLY.find(({ program }) => program.test(bare)) ?? {};
  let form = text.replace(WRITING_FLAGS, "");
  if (drop) form = form.replace(drop, "");
  return add && !has?.test(form) ? `${form} ${add}` : form;
}
