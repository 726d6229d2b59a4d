import { isFields } from "@/lib/base/fields";
import { afterOptions, namesIn, optionValues } from "@/lib/shell/options";
import { resolved } from "@/lib/shell/paths";
import type { ShellStep } from "@/lib/shell/steps";
import type { Disk } from "./tally";

const MANIFESTS = new Map([
  ...namesIn("npm pnpm yarn bun").map((program) => [program, "package.json"] as const),
  ["composer", "composer.json"],
]);
const FOLDER_OPTIONS = "--prefix -C --dir --cwd";
const OPTIONS = `${FOLDER_OPTIONS} -w --workspace --filter -F`;

/** What a package manager is told to run: a script's name or a program, and its arguments. */
export function packageCommand({ program, words }: ShellStep): string[] {
  if (!MANIFESTS.has(program)) return [];
  const [verb = "", ...rest] = afterOptions(words.slice(1), OPTIONS);
  if (verb === "workspace") return rest.slice(1);
  return /^(run|run-script|exec)$/.test(verb) ? afterOptions(rest, OPTIONS) : [verb, ...rest];
}

/** The lines of the script that a step runs. Tests may do as they like with their own database and files. */
export function scriptLines(step: ShellStep, disk: Disk): { line: string; cwd: string }[] {
  const [name, ...args] = packageCommand(step);
  if (!name || /^test\b/.test(name)) return [];
  const start = optionValues(step.words, `${FOLDER_OPTIONS} -w --workspace`).reduce(resolved, step.cwd);
  const { scripts, cwd } = scriptsAround(start, MANIFESTS.get(step.program) ?? "", disk);
  return [`pre${name}`, name, `post${name}`].flatMap((key) =>
    [scripts[key]]
      .flat()
      .filter((line) => typeof line === "string")
      .map((line) => [line.replace(/^@/, ""), ...(key === name ? args.filter((arg) => arg !== "--") : [])].join(" "))
      .map((line) => ({ line, cwd })),
  );
}

function scriptsAround(cwd: string, manifest: string, disk: Disk): { scripts: Record<string, unknown>; cwd: string } {
  const text = disk.text(resolved(cwd, manifest));
  const parent = resolved(cwd, "..");
  if (text === undefined && parent !== cwd) return scriptsAround(parent, manifest, disk);
  try {
    const parsed: unknown = JSON.parse(text ?? "{}");
    return { scripts: isFields(parsed) && isFields(parsed.scripts) ? parsed.scripts : {}, cwd };
  } catch {
    // The package manager will run nothing from it either.
    return { scripts: {}, cwd };
  }
}
