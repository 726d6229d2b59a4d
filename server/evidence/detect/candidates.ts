import type { Kind } from "./known-tools";
import type { ProjectFiles } from "./project-files";
import type { Toolchain } from "./toolchains";
import { workflowLines } from "./workflows";

export interface Candidate {
  line: string;
  /** What its name says that it does, which counts where its programs are unknown. */
  named?: { kind: Kind; family: string };
  /** Nothing in the project names this command. */
  isGuess?: boolean;
}

/** The usual names of scripts and make targets. Of each list, the first that exists is taken. */
const USUAL_NAMES: [Kind, string[]][] = [
  ["tests", ["test", "tests", "test:unit", "test:ci"]],
  ["typecheck", ["typecheck", "type-check", "types", "check-types", "check:types", "test:types", "tsc", "mypy"]],
  ["lint", ["lint:check", "lint"]],
  ["format", ["format:check", "check:format", "fmt:check", "format-check", "fmt-check"]],
];

export function scriptCall(manager: string, script: string): string {
  // `bun test` is Bun's own runner, not the script.
  return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
}

/** Commands that may be checks, those that the project's people would type first. */
export function listCandidates(
  files: ProjectFiles,
  manager: string,
  targets: ReadonlyMap<string, unknown>,
  toolchains: Toolchain[],
): Candidate[] {
  const scripts = files.packages.get(".")?.scripts ?? {};
  const hasScript = (name: string): boolean => !!scripts[name] && !scripts[name].includes("no test specified");
  const usual = (family: string, has: (name: string) => boolean, call: (name: string) => string): Candidate[] => [
    ...USUAL_NAMES.flatMap(([kind, names]) => {
      const name = names.find(has);
      return name ? [{ line: call(name), named: { kind, family } }] : [];
    }),
    // By GNU's convention, `make check` runs the tests.
    ...(has("check") ? [{ line: call("check"), named: family === "make" ? MAKE_TESTS : undefined }] : []),
  ];
  const guesses = toolchains.flatMap(({ checks }) => Object.values(checks));
  return [
    ...usual("node", hasScript, (name) => scriptCall(manager, name)),
    ...usual(
      "make",
      (name) => targets.has(name),
      (name) => `make ${name}`,
    ),
    ...workflowLines(files).map((line) => ({ line })),
    ...guesses.flatMap((line) => (line ? [{ line, isGuess: true }] : [])),
  ];
}

const MAKE_TESTS = { kind: "tests", family: "make" } as const;
