import path from "node:path";
import { findProgram } from "@/server/system/find-program";
import { toolOf, withoutLaunchers } from "./known-tools";
import type { Step } from "./steps";

/** Whether a program can be started: a bare name from the PATH, or a path from the project's root. */
export type IsInstalled = (program: string) => boolean;

/** A worktree with no packages of its own borrows those of the main checkout, so there may be two folders. */
export function installedIn(...roots: string[]): IsInstalled {
  return (program) => roots.some((root) => findProgram(program, root) !== undefined);
}

const BUILT_IN = /^(cd|exit|set|export|source|\.|:|\[\[?|command|exec|trap|shift|local|return|unset|shell)$/;
const PYTHON_MANAGER = /^(uv|poetry|pdm|pipenv) run( (--(group|extra|python) \S+|--\S+))* /;

/** A Python command as it works here: in the project's virtual environment, and without a manager that is absent. */
export function localForm(text: string, words: string[], isInstalled: IsInstalled): string {
  if (toolOf(words)?.family !== "python") return text;
  const manager = PYTHON_MANAGER.exec(text)?.[1];
  if (manager && isInstalled(manager)) return text;
  return text.replace(PYTHON_MANAGER, "").replace(/^[\w.-]+(?= |$)/, (program) => {
    const inEnvironment = [`.venv/bin/${program}`, `venv/bin/${program}`].find(isInstalled);
    if (inEnvironment || isInstalled(program)) return inEnvironment ?? program;
    return { python: "python3", pytest: "python3 -m pytest" }[program] ?? program;
  });
}

/** The program that a command needs and plainly lacks. */
export function missingProgram({ words, inPackage }: Step, isInstalled: IsInstalled): string | null {
  const [first = "", second = ""] = words;
  const [launched = ""] = withoutLaunchers(words);
  const tool = toolOf(words);
  const packageFolders = [".", inPackage ?? "."].map((folder) => path.posix.join(folder, "node_modules/.bin"));
  const has = (program: string, folders: string[]): boolean =>
    isInstalled(program) || folders.some((folder) => isInstalled(`${folder}/${program}`));
  if (tool?.family === "node") return has(launched, packageFolders) ? null : launched;
  // A script of the project's, or a function of a script's, cannot be looked up.
  if (BUILT_IN.test(first) || (!tool && /[/$_]/.test(first))) return null;
  if (!has(first, packageFolders)) return first;
  if (!tool || tool.kind === "tests") return null;
  if (first === "cargo") return isInstalled(`cargo-${second}`) ? null : `cargo ${second}`;
  return second === "-m" && !has(launched, [path.posix.dirname(first)]) ? launched : null;
}
