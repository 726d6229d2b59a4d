import { hasOption, getOperands } from "./options";
import { COMPUTED } from "./paths";

const FIND_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

/** Globs that cover all that a `find` can come up with. */
export function foundBy(args: readonly string[]): string[] {
  const rest = args.slice(args.findIndex((arg) => !/^-[HLP]$/.test(arg)));
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end < 0 ? rest : rest.slice(0, end);
  const narrowed = rest.includes("-name") && !hasOption(rest, /^(-o|-or|-not|!)$/);
  const name = narrowed ? `/${rest[rest.indexOf("-name") + 1] ?? "*"}` : "";
  return (roots.length > 0 ? roots : ["."]).map((root) => `${root}/**${name}`);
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
