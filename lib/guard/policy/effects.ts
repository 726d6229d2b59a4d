import type { Folders, Target, Write } from "@/lib/activity/action";
import { foundBy } from "@/lib/shell/listing";
import { afterOptions, hasOption, namesIn, getOperands, optionValues } from "@/lib/shell/options";
import { baseName, COMPUTED, resolved } from "@/lib/shell/paths";
import { FILE_READERS } from "@/lib/shell/readers";
import type { ShellStep } from "@/lib/shell/steps";
import { GIT_OPTIONS } from "./family-git";
import { worktreeHolding } from "./places";

/** What a command does to files. */
export interface Effects {
  reads?: string[];
  writes?: Write[];
  discards?: string[];
  /** Which work in `discards` is lost. All of it, if left out. */
  work?: Target["work"];
  /** What it may destroy besides its writes and `discards`. */
  targets?: Target[];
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
  return { reads: sources, writes: written(keepsTarget(args) ? "create" : "replace", targets) };
}

function keepsTarget(args: string[]): boolean {
  return hasOption(args, /^(-[a-zA-Z]*n[a-zA-Z]*|--no-clobber|--dry-run)$/);
}

function rsync(args: string[]): Effects {
  const mirrors = hasOption(args, /^--del/) && !keepsTarget(args);
  return { ...copy(args), discards: mirrors ? transfer(args).targets : [] };
}

function move(args: string[]): Effects {
  const { sources, targets } = transfer(args);
  return { writes: [...written("move", sources), ...written(keepsTarget(args) ? "create" : "replace", targets)] };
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

const FORCE = /^(-[qd]*f[qd]*|--force|--discard-changes)$/;
const DRY_RUN = /^(-[dfrxXq]*n|--dry-run)/;
const WHOLE_TRACKED: Effects = { discards: [WHOLE_TREE], work: "tracked" };

const GIT_EFFECTS: Record<string, Reader> = {
  diff: outputTo("--output"),
  mv: move,
  rm(args) {
    if (args.includes("--cached") || hasOption(args, DRY_RUN)) return {};
    // Unless it is forced, git refuses to remove a changed file.
    const paths = getOperands(args);
    return { ...removal(paths, hasOption(args, /^(-[rq]*f|--force)/)), work: "tracked" };
  },
  clean(args) {
    if (hasOption(args, DRY_RUN)) return {};
    const paths = orElse(getOperands(args, "-e --exclude"), ".");
    // Forced twice, it also removes the worktrees inside.
    const forces =
      args
        .filter((arg) => /^(-\w+|--force)$/.test(arg))
        .join("")
        .split("f").length - 1;
    return { discards: paths, work: forces > 1 ? "all" : "untracked" };
  },
  reset: (args) => (args.includes("--hard") ? WHOLE_TRACKED : {}),
  switch: (args) => (hasOption(args, FORCE) ? WHOLE_TRACKED : {}),
  "read-tree": (args) => (args.includes("--reset") && args.includes("-u") ? WHOLE_TRACKED : {}),
  "checkout-index": (args) =>
    hasOption(args, /^(-[aqu]*f|--force)/) ? { discards: orElse(getOperands(args), "."), work: "unstaged" } : {},
  restore(args) {
    const isStaged = hasOption(args, /^(-W?SW?|--staged)$/);
    if (isStaged && !hasOption(args, /^(-S?WS?|--worktree)$/)) return {};
    return { discards: orElse(getOperands(args, "-s --source"), "."), work: isStaged ? "tracked" : "unstaged" };
  },
  checkout(args) {
    // These settle a conflict, and both sides stay in git.
    if (hasOption(args, /^--(ours|theirs)$/)) return {};
    const operands = getOperands(args);
    const paths = afterDashes(args);
    if (paths.length > 0) return { discards: paths, work: operands.length > paths.length ? "tracked" : "unstaged" };
    if (hasOption(args, FORCE)) return WHOLE_TRACKED;
    if (hasOption(args, /^(-[bB]|--orphan)$/)) return {};
    const [first, ...rest] = operands;
    if (first === undefined) return {};
    const work = rest.length > 0 ? "tracked" : "unstaged";
    if (/^\.|\/$|\*|\.[a-z]+$/i.test(first)) return { discards: operands, work };
    return { discards: rest, work, targets: [{ path: first, work, revision: first }] };
  },
  stash(args) {
    const work = hasOption(args, /^(-[kq]*[ua]|--include-untracked|--all)/) ? "all" : "tracked";
    const [verb = "push", ...rest] = getOperands(args, "-m --message");
    if (args.includes("--")) return { discards: orElse(afterDashes(args), WHOLE_TREE), work };
    if (verb === "save") return { discards: [WHOLE_TREE], work };
    if (verb === "push") return { discards: orElse(rest, WHOLE_TREE), work };
    const revision = (rest[0] ?? "0").replace(/^\d+$/, "stash@{$&}");
    return verb === "drop" ? { targets: [{ path: WHOLE_TREE, work: "stash", revision }] } : {};
  },
  worktree(args) {
    const [verb, path] = getOperands(args);
    if (verb !== "remove" || !path || !hasOption(args, /^(-f+|--force)$/)) return {};
    return { targets: [{ path, work: "all" }] };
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
  rsync,
  rimraf: (args) => removal(getOperands(args), true),
  mv: move,
  rm: (args) => removal(getOperands(args), hasOption(args, /^(-[a-zA-Z]*[rR]|--recursive)/)),
  find: (args) => (args.includes("-delete") && !args.includes("-empty") ? removal(foundBy(args), true) : {}),
  apply_patch: applyPatch,
  applypatch: applyPatch,
};

/** With every path absolute. Null for a program whose use of files is not known. */
export function stepEffects(step: ShellStep, folders: Folders): Required<Omit<Effects, "work">> | null {
  const { program, words, cwd, input } = step;
  const args = words.slice(1);
  const isGit = program === "git";
  const [verb = "", ...rest] = isGit ? afterOptions(args, GIT_OPTIONS) : [program, ...args];
  const table = isGit ? GIT_EFFECTS : EFFECTS;
  const known = Object.hasOwn(table, verb) ? table[verb]?.(rest, input) : undefined;
  const effects = known ?? (namesIn(FILE_READERS).includes(program) ? { reads: getOperands(args) } : null);
  if (!effects) return null;

  const folder = isGit ? gitFolder(step, args.slice(0, args.length - rest.length)) : cwd;
  const top = worktreeHolding(folder, folders) ?? folder;
  const absolute = (path: string): string => (isGit ? fromPathspec(path, folder, top) : resolved(folder, path));
  const { reads = [], writes = [], discards = [], work = "all", targets = [] } = effects;
  const placed = writes.map(({ path, how }) => ({ path: absolute(path), how }));
  const lost = [...targets, ...discards.map((path) => ({ path, work }))].map((target) => ({
    ...target,
    path: (verb === "worktree" && worktreeNamed(target.path, folders)) || absolute(target.path),
  }));
  return {
    reads: reads.filter((path) => path !== "-").map(absolute),
    writes: placed,
    discards: discards.map(absolute),
    // git itself refuses to write over uncommitted work unless it is told to discard it.
    targets: isGit && verb !== "diff" ? lost : [...lost, ...listTargets(placed, folders)],
  };
}

/** What plain writes destroy. A file that is moved is lost only if it leaves the project. */
export function listTargets(writes: readonly Write[], folders: Folders): Target[] {
  const staysInProject = writes.some(({ path, how }) => how !== "move" && worktreeHolding(path, folders));
  return writes.flatMap(({ path, how }): Target[] => {
    if (how === "replace") return [{ path, work: "overwritten" }];
    return how === "delete" || (how === "move" && !staysInProject) ? [{ path, work: "all" }] : [];
  });
}

/** Where git works. With `--git-dir` alone, that is still the current folder. */
function gitFolder({ cwd, workTree }: ShellStep, options: string[]): string {
  const start = optionValues(options, "-C").reduce(resolved, cwd);
  return resolved(start, optionValues(options, "--work-tree").at(-1) ?? workTree ?? ".");
}

/** git's star also crosses folders. A pathspec with other magic may mean any file. */
function fromPathspec(pathspec: string, folder: string, top: string): string {
  if (/^:(?!\/)/.test(pathspec)) return top;
  const path = pathspec.replace(/(?<=^|\/)\*(?=[^*/]+$)/, "**/*");
  return path.startsWith(WHOLE_TREE) ? resolved(top, path.slice(WHOLE_TREE.length)) : resolved(folder, path);
}

/** git knows a worktree by the end of its path too. */
function worktreeNamed(name: string, { others = [] }: Folders): string | undefined {
  return others.find((other) => other.endsWith(`/${name}`));
}
