import { hasOption, getOperands } from "./options";
import { COMPUTED } from "./paths";

const FIND_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

/** Globs that cover all that a `find` can come up with. */
export function foundBy(args: readonly string[]): string[] {
  const rest = args.slice(args.findIndex((arg) => !/^-[HLP]$/.test(arg)));
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end < 0 ? rest : rest.slice(0, end);
  // Each side of an "or" must have a name of its own, unless it only prunes.
  const sides = rest
    .join("\0")
    .split(/\0-or?\0/)
    .map((side) => side.split("\0"));
  const names = sides.filter((side) => sides.length === 1 || !side.includes("-prune")).map(nameTested);
  const ends = names.every(Boolean) && !/(!|-not) \(/.test(rest.join(" ")) ? names.map((name) => `/${name}`) : [""];
  return (roots.length > 0 ? roots : ["."]).flatMap((root) => ends.map((each) => `${root}/**${each}`));
}

function nameTested(tests: readonly string[]): string | undefined {
  return tests.find((_, at) => /^-i?name$/.test(tests[at - 1] ?? "") && !/^(!|-not)$/.test(tests[at - 2] ?? ""));
}

/** The commands that a `find` runs, with `{}` filled in. */
export function runByFind(args: readonly string[]): string[][] {
  return args.flatMap((arg, start) => {
    if (!FIND_ACTIONS.has(arg)) return [];
    const end = args.findIndex((word, index) => index > start && (word === ";" || word === "+"));
    const command = args.slice(start + 1, end < 0 ? undefined : end);
    return foundBy(args).map((glob) => command.map((word) => word.replaceAll("{}", () => glob)));
  });
}

/** A glob that covers the files which a command prints. Computed, if it is no such list. */
export function listedBy([program, ...args]: readonly string[]): string {
  if (hasOption(args, /[$`~]/)) return COMPUTED;
  if (program === "find") return only(foundBy(args));
  if (program === "git") return args[0] === "ls-files" || args.includes("--name-only") ? "./**" : COMPUTED;
  const listsMatches = (program === "grep" || program === "rg") && hasOption(args, /^(-[a-zA-Z]*l|--files-with)/);
  if (!listsMatches) return COMPUTED;
  const [, ...roots] = getOperands(args, "-g --glob -t --type --include --exclude");
  if (hasOption(roots, /^\/|\.\./)) return COMPUTED;
  return roots.length === 1 ? `${roots[0]}/**` : "./**";
}

function only(globs: string[]): string {
  return (globs.length === 1 && globs[0]) || COMPUTED;
}
