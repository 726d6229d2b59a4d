import type { Write } from "@/lib/activity/action";
import { foundBy } from "@/lib/shell/listing";
import { afterOptions, hasOption, namesIn, getOperands, optionValues } from "@/lib/shell/options";
import { baseName, COMPUTED, isWithin, resolved } from "@/lib/shell/paths";
import { FILE_READERS } from "@/lib/shell/readers";
import type { ShellStep } from "@/lib/shell/steps";
import { GIT_OPTIONS } from "./family-git";

/** What a command does to files. */
export interface Effects {
  reads?: string[];
  writes?: Write[];
  discards?: string[];
}

type Reader = (args: string[], input: string | undefined) => Effects;

/** git's own name for the whole worktree, wherever the command is typed. */
const WHOLE_TREE = ":/";

function written(how: Write["how"], paths: readonly string[]): Write[] {
  return paths.map((path) => ({ path, how }));
}

function writer(how: Write["how"], valued = ""): Reader {
  return (args) => ({ writes: written(how, getOperands(args, valued)) });
}

function outputTo(options: string): Reader {
  return (args) => ({
    writes: written(
      "replace",
      optionValues(args, options).filter((path) => path !== "-"),
    ),
  });
}

/** The files of a program whose first operand is a pattern or a script, unless an option gave that. */
function filesAfter(script: string, valued: string, args: string[]): string[] {
  return getOperands(args, `${script} ${valued}`).slice(optionValues(args, script).length > 0 ? 0 : 1);
}

function searcher(script: string, valued: string): Reader {
  return (args) => ({ reads: filesAfter(script, valued, args) });
}

function editor(inPlace: RegExp, script: string): Reader {
  return (args) => {
    // On macOS, `sed -i` is followed by an empty suffix.
    const files = filesAfter(script, "", args.filter(Boolean));
    return hasOption(args, inPlace) ? { writes: written("edit", files) } : { reads: files };
  };
}

function transfer(args: string[]): { sources: string[]; targets: string[] } {
  const operands = getOperands(args, "-t --target-directory -S --exclude");
  const [folder] = optionValues(args, "-t --target-directory");
  const target = folder ?? operands.pop() ?? ".";
  const isFolder = folder !== undefined || operands.length > 1 || /(^|\/)\.{0,2}$/.test(target);
  return { sources: operands, targets: isFolder ? operands.map((each) => `${target}/${baseName(each)}`) : [target] };
}

function copy(args: string[]): Effects {
  const { sources, targets } = transfer(args);
  return { reads: sources, writes: written("replace", targets) };
}

function move(args: string[]): Effects {
  const { sources, targets } = transfer(args);
  return { writes: [...written("move", sources), ...written("replace", targets)] };
}

function removal(paths: string[], discards: boolean): Effects {
  return { writes: written("delete", paths), discards: discards ? paths : [] };
}

const PATCH_ACTS = { Add: "create", Update: "edit", Delete: "delete" } as const;

function applyPatch(args: string[], input: string | undefined): Effects {
  const headings = (args[0] ?? input ?? "").matchAll(
    /^\*\*\* (Add|Update|Delete) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm,
  );
  const writes = [...headings].flatMap(([, act, path = "", to]) =>
    to
      ? [...written("move", [path.trim()]), ...written("create", [to.trim()])]
      : written(PATCH_ACTS[act as keyof typeof PATCH_ACTS], [path.trim()]),
  );
  return { writes: writes.length > 0 ? writes : written("edit", [COMPUTED]) };
}

function orElse(paths: string[], fallback: string): string[] {
  return paths.length > 0 ? paths : [fallback];
}

function afterDashes(args: string[]): string[] {
  return args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
}

const FORCE = /^(-f|--force|--discard-changes)$/;

const GIT_EFFECTS: Record<string, Reader> = {
  diff: outputTo("--output"),
  mv: move,
  rm: (args) => (args.includes("--cached") ? {} : removal(getOperands(args), hasOption(args, /^(-r?f|--force)/))),
  clean: (args) =>
    hasOption(args, /^(-[dfxXq]*n|--dry-run)/) ? {} : { discards: orElse(getOperands(args, "-e --exclude"), ".") },
  reset: (args) => (args.includes("--hard") ? { discards: [WHOLE_TREE] } : {}),
  switch: (args) => (hasOption(args, FORCE) ? { discards: [WHOLE_TREE] } : {}),
  restore: (args) =>
    hasOption(args, /^(-S|--staged)$/) && !hasOption(args, /^(-W|--worktree)$/)
      ? {}
      : { discards: getOperands(args, "-s --source") },
  checkout(args) {
    if (args.includes("--")) return { discards: afterDashes(args) };
    if (hasOption(args, FORCE)) return { discards: [WHOLE_TREE] };
    if (hasOption(args, /^(-[bB]|--orphan)$/)) return {};
    // A lone operand is a branch, unless it looks like a path.
    const [first = "", ...paths] = getOperands(args);
    return { discards: /^\.|\/$|\*|\.[a-z]+$/i.test(first) ? [first, ...paths] : paths };
  },
  stash(args) {
    const [verb = "push", ...paths] = getOperands(args, "-m --message");
    if (args.includes("--")) return { discards: orElse(afterDashes(args), WHOLE_TREE) };
    if (verb === "save") return { discards: [WHOLE_TREE] };
    return verb === "push" ? { discards: orElse(paths, WHOLE_TREE) } : {};
  },
};

const GREP = searcher("-e -f --regexp", "-A -B -C -m -g -t --glob --type --include --exclude --exclude-dir");

const EFFECTS: Record<string, Reader> = {
  grep: GREP,
  egrep: GREP,
  rg: GREP,
  awk: searcher("-f", "-F -v"),
  jq: searcher("-f", "--arg --argjson"),
  head: (args) => ({ reads: getOperands(args, "-n -c") }),
  tail: (args) => ({ reads: getOperands(args, "-n -c") }),
  cut: (args) => ({ reads: getOperands(args, "-d -f -c -b") }),
  sed: editor(/^(-[a-zA-Z]*i|--in-place)/, "-e -f --expression --file"),
  perl: editor(/^-[0-9lanpw]*i/, "-e -E"),
  yq: editor(/^(-i|--inplace)$/, "--from-file"),
  sort: (args) => ({ reads: getOperands(args, "-o -k -t"), ...outputTo("-o --output")(args, undefined) }),
  uniq: (args) => ({ writes: written("replace", getOperands(args, "-f -s -w").slice(1)) }),
  tee: (args) => ({ writes: written(hasOption(args, /^(-a|--append)$/) ? "append" : "replace", getOperands(args)) }),
  dd: (args) => ({
    writes: written(
      "replace",
      args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []),
    ),
  }),
  curl: outputTo("-o --output"),
  wget: outputTo("-O --output-document -P"),
  tar: (args) =>
    hasOption(args.slice(0, 1), /^(-?[a-z]*x[a-z]*|--extract)$/)
      ? { writes: written("create", optionValues(args, "-C --directory")) }
      : { reads: getOperands(args.slice(1), "-C --exclude") },
  unzip: (args) => ({ writes: written("create", optionValues(args, "-d")) }),
  touch: writer("create", "-d -t -r"),
  mkdir: writer("create", "-m"),
  truncate: writer("replace", "-s"),
  rmdir: writer("delete"),
  unlink: writer("delete"),
  shred: writer("delete", "-n -s"),
  chmod: (args) => ({ writes: written("edit", args.filter((arg) => !/^(-[Rfv]+$|--)/.test(arg)).slice(1)) }),
  cp: copy,
  ln: (args) => copy(getOperands(args).length === 1 ? [...args, "."] : args),
  rsync: copy,
  mv: move,
  rm: (args) => removal(getOperands(args), hasOption(args, /^(-[a-zA-Z]*[rR]|--recursive)/)),
  find: (args) => (args.includes("-delete") ? removal(foundBy(args), true) : {}),
  apply_patch: applyPatch,
  applypatch: applyPatch,
};

/** With every path absolute. Null for a program whose use of files is not known. */
export function stepEffects({ program, words, cwd, input }: ShellStep, worktree: string): Required<Effects> | null {
  const args = words.slice(1);
  const isGit = program === "git";
  const [verb = "", ...rest] = isGit ? afterOptions(args, GIT_OPTIONS) : [program, ...args];
  const table = isGit ? GIT_EFFECTS : EFFECTS;
  const known = Object.hasOwn(table, verb) ? table[verb]?.(rest, input) : undefined;
  const effects = known ?? (namesIn(FILE_READERS).includes(program) ? { reads: getOperands(args) } : null);
  if (!effects) return null;

  const folder = isGit
    ? optionValues(args.slice(0, args.length - rest.length), "-C --work-tree").reduce(resolved, cwd)
    : cwd;
  const top = isWithin(worktree, folder) ? worktree : folder;
  const absolute = (path: string): string => (path === WHOLE_TREE ? top : resolved(folder, path));
  const { reads = [], writes = [], discards = [] } = effects;
  return {
    reads: reads.filter((path) => path !== "-").map(absolute),
    writes: writes.map(({ path, how }) => ({ path: absolute(path), how })),
    discards: discards.map(absolute),
  };
}
