import { type Candidate, listCandidates, scriptCall } from "./candidates";
import { type IsInstalled, localForm, missingProgram } from "./installed";
import { harmlessForm, type Kind, type Tool, toolOf } from "./known-tools";
import type { ProjectFiles } from "./project-files";
import { programsUnder, type Step, StepReader } from "./steps";
import { NPM, type PackageManager, packageManager, testsNeedBuild, toolchainsIn } from "./toolchains";

export interface Choice {
  kind: Kind;
  family: string;
  run: string;
  /** The program that it needs and lacks. */
  missing: string | null;
}

const KIND_ORDER: Kind[] = ["tests", "lint", "typecheck", "vet", "format"];
const BUILD_CALL = /^(npm|pnpm|yarn|bun|make)\b.* (build|compile)\b/;

/** Each job once, by the first harmless command that does it. */
export function chooseChecks(files: ProjectFiles, isInstalled: IsInstalled): Choice[] {
  return new Chooser(files, isInstalled).choose();
}

class Chooser {
  readonly #files: ProjectFiles;
  readonly #isInstalled: IsInstalled;
  readonly #manager: PackageManager;
  readonly #reader: StepReader;
  readonly #chosen: Choice[] = [];
  /** The tools that the chosen checks run. */
  readonly #done: Tool[] = [];
  /** By tool, the first command that would have been chosen, had its program been installed. */
  readonly #lacking = new Map<string, Choice>();
  /** Settled before the first guess is taken. */
  #hasOwnLinters: boolean | undefined;

  constructor(files: ProjectFiles, isInstalled: IsInstalled) {
    this.#files = files;
    this.#isInstalled = isInstalled;
    const locked = packageManager(files);
    // Once packages are installed, npm can run any manager's scripts.
    this.#manager = isInstalled(locked.name) ? locked : NPM;
    this.#reader = new StepReader(files, this.#manager.name);
  }

  choose(): Choice[] {
    const candidates = listCandidates(this.#files, this.#manager.name, this.#reader.targets, toolchainsIn(this.#files));
    // A Makefile beside a toolchain mostly wraps it, so a target that runs nothing known only fills a gap.
    const isOpaque = ({ line, named }: Candidate): boolean =>
      named?.family === "make" && toolsUnder(this.#reader.read(line)).length === 0;
    for (const candidate of candidates.toSorted((a, b) => Number(isOpaque(a)) - Number(isOpaque(b)))) {
      if (isOpaque(candidate) && this.#done.some(({ kind }) => kind === candidate.named?.kind)) continue;
      const steps = this.#reader.read(candidate.line);
      if (candidate.isGuess && this.#namesOwnLinters(steps)) continue;
      for (const step of steps) this.#consider(step, [], candidate.named);
    }
    const lacking = [...this.#lacking].filter(([name]) => !this.#isDone(name)).map(([, choice]) => choice);
    return [...this.#chosen, ...lacking].toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  }

  /** pyproject.toml often configures tools that the project does not run. */
  #namesOwnLinters(guess: Step[]): boolean {
    const isLinter = ({ family, kind }: Tool | Choice): boolean => family === "python" && kind !== "tests";
    this.#hasOwnLinters ??= [...this.#done, ...this.#lacking.values()].some(isLinter);
    return this.#hasOwnLinters && toolsUnder(guess).some(isLinter);
  }

  /** Takes a command whole if it can, and else the parts of it that it can. `before` are the steps that led up to it. */
  #consider(step: Step, before: Step[], named?: Candidate["named"]): void {
    if (!step.standsAlone || BUILD_CALL.test(step.text)) return;
    const whole = step.runs ? step : this.#fitted(step);
    if (!whole) return;
    const programs = programsUnder(whole);
    const known = toolsUnder([whole]).filter(({ kind }) => kind !== "build");
    // `npm test` may lint with a known tool, and then test with an unknown one.
    const hasUnknownJob =
      named &&
      (known.length === 0 || (named.family === "node" && named.kind === "tests")) &&
      !known.some(({ kind }) => kind === named.kind);
    const tools = hasUnknownJob ? [{ ...named, name: `${named.family} ${named.kind}` }, ...known] : known;
    const [main] = KIND_ORDER.flatMap((kind) => tools.filter((tool) => tool.kind === kind));
    if (!main || tools.every(({ name }) => this.#isDone(name))) return;

    const isFit = programs.every((program) => this.#fitted(program)?.text === program.text);
    const isHarmless = programs.every(({ text, words }) => harmlessForm(text, words) === text);
    if (isHarmless && !tools.some(({ name }) => this.#isDone(name))) {
      const [missing = null] = programs.flatMap((program) => missingProgram(program, this.#isInstalled) ?? []);
      const build = main.kind === "tests" ? this.#buildFor(whole, main, before) : [];
      const choice = {
        kind: main.kind,
        family: main.family,
        run: [...build, this.#typed(whole)].join(" && "),
        missing,
      };
      // The parts of a script are no better off where its tests are run by an unknown program.
      if ((isFit && !missing) || (hasUnknownJob && main.kind === "tests")) {
        this.#chosen.push({ ...choice, missing: null });
        this.#done.push(...tools);
        return;
      }
      if (missing && !tools.some(({ name }) => this.#lacking.has(name)) && (main.kind === "tests" || !known[1]))
        this.#lacking.set(main.name, choice);
    }
    step.runs?.forEach((part, index, parts) => this.#consider(part, [...before, ...parts.slice(0, index)]));
  }

  #isDone(tool: string): boolean {
    return this.#done.some(({ name }) => name === tool);
  }

  /** A program's command, in the form that is harmless and works here. */
  #fitted(step: Step): Step | null {
    const harmless = harmlessForm(step.text, step.words);
    const text = harmless && localForm(harmless, step.words, this.#isInstalled);
    if (text === step.text) return step;
    const [fitted] = text ? this.#reader.read(text) : [];
    return fitted ? { ...fitted, inPackage: step.inPackage } : null;
  }

  /** As it is typed outside the package script that holds it. */
  #typed({ text, words: [program = ""], inPackage }: Step): string {
    const isGlobal = /\/|^(npm|npx|pnpm|yarn|bunx?|node|deno|make|sh|bash|cargo|go|uv|python3?)$/.test(program);
    return inPackage === null || isGlobal ? text : text.replace(program, () => `${this.#manager.exec} ${program}`);
  }

  /** The commands that must run before these tests. */
  #buildFor(tests: Step, { family }: Tool, before: Step[]): string[] {
    const builds = (step: Step): boolean =>
      BUILD_CALL.test(step.text) ||
      toolOf(step.words)?.kind === "build" ||
      (toolOf(step.words)?.name === "tsc" && !step.words.includes("--noEmit"));
    const buildsFirst = (step: Step): boolean => builds(step) || !!step.runs?.some(buildsFirst);
    const harmless = (step: Step): string[] => {
      if (!step.standsAlone) return [];
      const isHarmless = programsUnder(step).every(({ text, words }) => harmlessForm(text, words) === text);
      return isHarmless ? [this.#typed(step)] : (step.runs?.flatMap(harmless) ?? []);
    };
    if (before.some(builds)) return before.filter(builds).flatMap(harmless);
    const hasBuild = family === "node" && this.#files.packages.get(".")?.scripts.build;
    if (!hasBuild || buildsFirst(tests) || !testsNeedBuild(this.#files)) return [];
    return this.#reader.read(scriptCall(this.#manager.name, "build")).flatMap(harmless);
  }
}

function toolsUnder(steps: Step[]): Tool[] {
  return steps.flatMap(programsUnder).flatMap(({ words }) => toolOf(words) ?? []);
}
