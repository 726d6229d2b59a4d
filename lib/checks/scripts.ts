import { commandsIn, programOf } from "@/lib/shell/line";

/** What decides what a check really runs, from its folder. */
export interface Scripts {
  files: string[];
  /** The entries of package.json that it goes through, with their text. */
  entries: Record<string, string>;
}

const PACKAGE_MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const INTERPRETERS = /^(sh|bash|zsh|dash|node|tsx|python[\d.]*|ruby|perl)$/;
/** After these flags come tests or code, not a script. */
const NO_SCRIPT = /^(-[a-z]*c|-e|-m|-p|--test|--eval)$/;
const RECIPE_FILES = new Map([
  ["make", ["Makefile", "makefile", "GNUmakefile"]],
  ["just", ["justfile", "Justfile"]],
]);

/** Follows a command through package.json's scripts, down to the script files that it starts. */
export function scriptsOf(command: string, packageScripts: ReadonlyMap<string, string>): Scripts {
  const files = new Set<string>();
  const entries = new Map<string, string>();
  const lines = new Set([command]);
  for (const line of lines) {
    for (const { words } of commandsIn(line)) {
      for (const file of filesRunBy(words)) files.add(file.replace(/^\.\//, ""));
      for (const name of entriesRunBy(words)) {
        const text = packageScripts.get(name);
        if (text === undefined) continue;
        entries.set(name, text);
        lines.add(text);
      }
    }
  }
  return { files: [...files], entries: Object.fromEntries(entries) };
}

function entriesRunBy(words: readonly string[]): string[] {
  if (!PACKAGE_MANAGERS.has(programOf(words))) return [];
  const name = words.slice(1).find((word) => !word.startsWith("-") && word !== "run" && word !== "run-script");
  return name ? [`pre${name}`, name, `post${name}`] : [];
}

function filesRunBy(words: readonly string[]): string[] {
  const [first = "", ...args] = words;
  if (first.includes("/") && !first.startsWith("/")) return [first];
  const program = programOf(words);
  if (!INTERPRETERS.test(program)) return RECIPE_FILES.get(program) ?? [];
  const script = args.find((word) => !word.startsWith("-") || NO_SCRIPT.test(word));
  return script && !script.startsWith("-") ? [script] : [];
}
