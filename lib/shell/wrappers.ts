import { afterOptions, hasOption, namesIn, optionValues } from "./options";
import { baseName, COMPUTED } from "./paths";

/** A program that runs the command which follows it. */
interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** Its options that name a folder to run in. */
  folder?: string;
  /** How many operands of its own come before the command. */
  own?: number;
  /** It does something worth judging besides. */
  acts?: true;
  /** Where it finds the program, if that is not the PATH. */
  source?: ProgramSource;
}

export type ProgramSource = "project" | "registry";

const UV = "--with --python -p --extra --group --package --project --from --env-file";
const NPX: Wrapper = { valued: "-p --package -w --workspace --prefix", source: "registry" };
const LOCAL: Wrapper = { source: "project" };

const WRAPPERS = new Map<string, Wrapper>([
  ...namesIn("builtin busybox command exec caffeinate cross-env valgrind").map((name): [string, Wrapper] => [name, {}]),
  ["env", { valued: "-u --unset", folder: "-C --chdir", acts: true }],
  ["time", { valued: "-f -o" }],
  ["timeout", { valued: "-s --signal -k --kill-after", own: 1 }],
  ["dotenv", { valued: "-e -v" }],
  ["nice", { valued: "-n" }],
  ["stdbuf", { valued: "-i -o -e" }],
  ["watch", { valued: "-n" }],
  ["xvfb-run", { valued: "-s -n" }],
  ["xargs", { valued: "-I -n -P -L -d -a -s -E" }],
  ["sudo", { valued: "-u -g -h -p", acts: true }],
  ["doas", { valued: "-u", acts: true }],
  ["nohup", { acts: true }],
  ["setsid", { acts: true }],
  ["holdpoint exec", { valued: "--agent", folder: "-C" }],
  ["holdpoint launch", { folder: "-C", own: 1 }],
  ...["npx", "bunx", "npm exec", "pnpm dlx", "yarn dlx"].map((name): [string, Wrapper] => [name, NPX]),
  ["uvx", { valued: UV, source: "registry" }],
  ["uv run", { valued: UV, folder: "--directory", source: "project" }],
  ...["pnpm exec", "yarn exec", "bundle exec"].map((name): [string, Wrapper] => [name, LOCAL]),
  ...namesIn("poetry pipenv pdm hatch").map((name): [string, Wrapper] => [`${name} run`, LOCAL]),
]);

export interface Unwrapped extends Pick<Wrapper, "acts" | "source"> {
  words: string[];
  cwd?: string;
}

/** `python` for `.venv/bin/python3.12` and for `Python.exe`. */
export function programName(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/\.(exe|cmd)$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1");
}

/** The command inside a wrapper, or null if these words wrap none. `piped` is what `xargs` would add. */
export function unwrap([first = "", ...rest]: readonly string[], piped = COMPUTED): Unwrapped | null {
  const program = programName(first);
  if (program === "python") return moduleIn(rest);
  if (program === "command" && hasOption(rest.slice(0, 1), /^-[vV]/)) return null;
  const paired = WRAPPERS.get(`${program} ${rest[0]}`);
  const wrapper = paired ?? WRAPPERS.get(program);
  if (!wrapper) return null;

  const { valued = "", folder = "", own = 0, acts, source } = wrapper;
  const args = paired ? rest.slice(1) : rest;
  const tail = afterOptions(args, `${valued} ${folder}`).slice(own);
  const start = tail.findIndex((word) => !/^(\w+=|--$)/.test(word));
  if (start < 0) return null;
  const options = args.slice(0, args.length - tail.length);
  const words = tail.slice(start);
  if (source === "registry") words[0] = (words[0] ?? "").replace(/(?<=.)@.*/, "");
  const cwd = optionValues(options, folder).at(-1);
  return { words: program === "xargs" ? fed(words, options, piped) : words, cwd, acts, source };
}

function moduleIn(args: readonly string[]): Unwrapped | null {
  const at = args.indexOf("-m");
  const isModule = at >= 0 && at < args.length - 1 && afterOptions(args.slice(0, at), "-X -W").length === 0;
  return isModule ? { words: args.slice(at + 1), source: "project" } : null;
}

function fed(words: string[], options: string[], piped: string): string[] {
  const [mark] = optionValues(options, "-I");
  return mark ? words.map((word) => word.replaceAll(mark, () => piped)) : [...words, piped];
}
