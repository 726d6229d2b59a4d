import { parseInterpreterCall } from "@/lib/shell/interpreters";
import { getOperands, optionValues } from "@/lib/shell/options";
import { COMPUTED, isWithin, resolved } from "@/lib/shell/paths";
import { type ShellStep, walk } from "@/lib/shell/steps";

/** What decides what a check really runs, from its folder. */
export interface Scripts {
  files: string[];
  /** The entries of package.json that it goes through, with their text. */
  entries: Record<string, string>;
}

/** Stands for the check's folder, since a line is walked with absolute paths. */
const HERE = "/check";

const PACKAGE_MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const PACKAGE_FOLDER = "--prefix -C --dir --cwd";
const PACKAGE_OPTIONS = `${PACKAGE_FOLDER} --workspace --filter -F --loglevel`;

const RECIPES = new Map([
  ["make", { folder: "-C --directory", file: "-f --file", usual: ["Makefile", "makefile", "GNUmakefile"] }],
  ["just", { folder: "", file: "-f --justfile", usual: ["justfile", "Justfile"] }],
]);

/** Follows a command through its wrappers and package.json's scripts, down to the script files that it starts. */
export function traceScripts(command: string, packageScripts: ReadonlyMap<string, string>): Scripts {
  const files = new Set<string>();
  const entries = new Map<string, string>();
  const lines = new Set([command]);
  for (const line of lines) {
    for (const step of walk(line, { cwd: HERE, worktree: HERE, home: COMPUTED }).steps) {
      const folder = packageFolder(step);
      // Another package's entries are not at hand, so its whole manifest stands for them.
      const started = folder && folder !== HERE ? [fromHere(folder, "package.json")] : filesRunBy(step);
      for (const file of started) if (file) files.add(file);
      for (const name of folder === HERE ? entriesRunBy(step) : []) {
        const text = packageScripts.get(name);
        if (text === undefined) continue;
        entries.set(name, text);
        lines.add(text);
      }
    }
  }
  return { files: [...files], entries: Object.fromEntries(entries) };
}

/** The folder that a package manager works in. Null for any other program. */
function packageFolder({ program, words, cwd }: ShellStep): string | null {
  const own = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  return PACKAGE_MANAGERS.has(program) ? optionValues(own, PACKAGE_FOLDER).reduce(resolved, cwd) : null;
}

function entriesRunBy({ program, words }: ShellStep): string[] {
  const typed = getOperands(words.slice(1), PACKAGE_OPTIONS).find((word) => word !== "run" && word !== "run-script");
  const name = typed === "t" && program !== "yarn" && !words.includes("run") ? "test" : typed;
  return name ? [`pre${name}`, name, `post${name}`] : [];
}

function filesRunBy({ program, words: [name = "", ...args], cwd }: ShellStep): (string | null)[] {
  const itself = name.includes("/") ? [fromHere(cwd, name)] : [];
  const recipe = RECIPES.get(program);
  if (recipe) {
    const folder = optionValues(args, recipe.folder).reduce(resolved, cwd);
    const named = optionValues(args, recipe.file);
    return [...itself, ...(named.length > 0 ? named : recipe.usual).map((file) => fromHere(folder, file))];
  }
  const call = parseInterpreterCall(program, args);
  const [script] = call && !call.inline && !call.runsTests ? call.script : [];
  return script ? [...itself, fromHere(cwd, script)] : itself;
}

/** Null for a file that is not the project's, or that is only known once the line runs. */
function fromHere(folder: string, file: string): string | null {
  if (file.startsWith("/") || (folder + file).includes(COMPUTED)) return null;
  const way = isWithin(HERE, folder) ? `.${folder.slice(HERE.length)}` : `..${folder}`;
  return `${way}/${file}`.replace(/(?<=^|\/)\.\//g, "");
}
