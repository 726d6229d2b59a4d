import path from "node:path";
import { commandProgram, commandsIn, commandTexts } from "@/lib/shell/line";
import { getOperands } from "@/lib/shell/options";
import { withoutLaunchers } from "./known-tools";
import { readTargets, type Target } from "./makefile";
import { MAKEFILES, type Package, type ProjectFiles } from "./project-files";

/** Scripts can call each other without end. */
const MAX_STEPS = 2000;

/** A command, with all that it runs through package scripts, make targets and shell scripts. */
export interface Step {
  text: string;
  words: string[];
  /** Null for a program that does its own work. */
  runs: Step[] | null;
  /** The package whose script holds it, which puts node_modules/.bin on its PATH. */
  inPackage: string | null;
  /** Typed at the project's root, it would do the same. */
  standsAlone: boolean;
}

type Place = Pick<Step, "inPackage" | "standsAlone"> & { callers: string[] };

export function programsUnder(step: Step): Step[] {
  return step.runs?.flatMap(programsUnder) ?? [step];
}

const MANAGER_OPTIONS = "--filter -F --workspace -w --prefix -C --dir --cwd --scope";
const IN_OTHER_PACKAGES = /^(-r|--recursive|--filter|-F|-ws?|--workspaces?|workspaces?|--prefix|-C|--dir|--cwd)(=|$)/;

export class StepReader {
  readonly targets: Map<string, Target>;
  readonly #files: ProjectFiles;
  readonly #manager: string;
  #left = MAX_STEPS;

  constructor(files: ProjectFiles, manager: string) {
    this.#files = files;
    this.#manager = manager;
    this.targets = readTargets(files.text(...MAKEFILES, ...files.matching(/^[^/]+\.mk$/)));
  }

  read(line: string): Step[] {
    this.#left = MAX_STEPS;
    return this.#line(line, { inPackage: null, standsAlone: true, callers: [] });
  }

  #line(line: string, place: Place): Step[] {
    const commands = commandsIn(line).map(({ words }) => words);
    const texts = commandTexts(line);
    const isPlain =
      texts.length === commands.length && !commands.some(([name = ""]) => /^(cd|pushd|export|source|\.)$/.test(name));
    return commands.map((words, index) => {
      const text = (isPlain && texts[index]) || words.join(" ");
      const standsAlone = place.standsAlone && isPlain && !text.includes("$");
      // What a script runs would lose the variables that were set for the script.
      const inner = { ...place, standsAlone: standsAlone && !/^\w+=/.test(text) };
      const runs = this.#left-- > 0 ? this.#calledBy(words, inner) : null;
      return { text, words, runs, inPackage: place.inPackage, standsAlone };
    });
  }

  #calledBy(words: string[], place: Place): Step[] | null {
    const [program = "", ...args] = withoutLaunchers(words);
    if (program === "make") return this.#make(args, place);
    if (/^(npm|pnpm|yarn|bun)$/.test(program)) return this.#packageScript(program, args, place);
    if (/^(turbo|lerna|nx)$/.test(program)) return args.flatMap((name) => this.#inOtherPackages(name, place));
    if (/^(npm-run-all2?|run-s|run-p|concurrently)$/.test(program))
      return getOperands(args).flatMap((task) => this.#listedTask(task, program, place));
    const isShell = /^(ba)?sh$/.test(commandProgram(words));
    if (isShell && args[0] === "-c") return this.#line(args[1] ?? "", place);
    const file = path.posix.join(place.inPackage ?? ".", (isShell ? getOperands(args)[0] : words[0]) ?? "");
    const script = this.#files.text(file);
    if (!script || !(file.endsWith(".sh") || /^#!.*sh\b/.test(script))) return null;
    return this.#enter(file, [script], { ...place, standsAlone: false });
  }

  #enter(name: string, lines: string[], place: Place): Step[] {
    if (place.callers.includes(name)) return [];
    return lines.flatMap((line) => this.#line(line, { ...place, callers: [...place.callers, name] }));
  }

  #make(args: string[], place: Place): Step[] | null {
    if (args.some((arg) => /^(-C|-f|--directory|--file)/.test(arg))) return null;
    return args.flatMap((name) => {
      const { needs = [], recipe = [] } = this.targets.get(name) ?? {};
      const first = needs.filter((need) => this.targets.has(need)).map((need) => `make ${need}`);
      return this.#enter(`make ${name}`, [...first, ...recipe], place);
    });
  }

  #packageScript(manager: string, args: string[], place: Place): Step[] | null {
    const operands = getOperands(args, MANAGER_OPTIONS);
    if (manager === "bun" && operands[0] === "test") return null;
    const name = operands.find((word) => !/^(run|run-script|workspaces|foreach)$/.test(word)) ?? "";
    if (args.some((arg) => IN_OTHER_PACKAGES.test(arg))) {
      const steps = operands.flatMap((operand) => this.#inOtherPackages(operand, place));
      return steps.length > 0 ? steps : null;
    }
    const own = this.#files.packages.get(place.inPackage ?? ".");
    const passed = args.slice(args.indexOf(name) + 1).filter((arg) => arg !== "--");
    if (own?.scripts[name]) return this.#script(own, name, passed, place);
    // All but npm run an installed program where there is no script of its name.
    const isProgram = manager !== "npm" && /^(vitest|jest|mocha|tsc|eslint|prettier|biome|playwright)$/.test(name);
    return isProgram ? this.#line([name, ...passed].join(" "), { ...place, inPackage: own?.folder ?? "." }) : null;
  }

  #script({ folder, scripts }: Package, name: string, passed: string[], place: Place): Step[] {
    const lines = [scripts[`pre${name}`], [scripts[name], ...passed].join(" "), scripts[`post${name}`]];
    const inner = { ...place, inPackage: folder, standsAlone: place.standsAlone && folder === "." };
    return this.#enter(
      `${folder} ${name}`,
      lines.flatMap((line) => line ?? []),
      inner,
    );
  }

  /** Filters are not applied, so this may see more than runs. */
  #inOtherPackages(name: string, place: Place): Step[] {
    const others = [...this.#files.packages.values()].filter(({ folder, scripts }) => folder !== "." && scripts[name]);
    return others.flatMap((other) => this.#script(other, name, [], place));
  }

  #listedTask(task: string, program: string, place: Place): Step[] {
    const pattern = task.replace(/^(npm|pnpm|yarn|bun):/, "");
    if (program === "concurrently" && pattern === task) return this.#line(task, place);
    const [start = "", ...wildcard] = pattern.split("*");
    return Object.keys(this.#files.packages.get(place.inPackage ?? ".")?.scripts ?? {})
      .filter((name) => (wildcard.length > 0 ? name.startsWith(start) : name === start))
      .flatMap((name) => this.#line(`${this.#manager} run ${name}`, place));
  }
}
