// A scratch checkout is a repository of its own that reads the user's objects. A worktree would be registered in the
// user's repository, and share its branches and stash.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type Checkout, checkoutAround } from "@/server/git/checkout";
import { git, splitLines, withSettings } from "@/server/git/run";
import { SUBMODULE_MODE } from "@/server/git/status";
import { OWN_INDEX } from "@/server/git/tree-store";
import { entriesIn, ifPresent } from "@/server/system/files";
import { remove } from "@/server/system/remove";

/** The index as Holdpoint left it, whatever a run did to the real one. It tells which files need writing. */
const KEPT_INDEX = "holdpoint-index";
const COPIED = ["shallow", "info/exclude", "info/attributes", "hooks"];
/** Settings that tie a repository to its place on disk, or hide files from a checkout. */
const NOT_COPIED =
  /^(include|index\.|safe\.|extensions\.(?!objectformat|partialclone)|lfs\.storage|remote\..*\.pushurl|core\.(worktree|bare|repositoryformatversion|sparse|fsmonitor|splitindex|ignorestat|checkstat|trustctime))/;

export interface CloneRequest {
  /** The user's checkouts of this repository, the nearest first. */
  sources: [Checkout, ...Checkout[]];
  /** The folder of Holdpoint's own objects. */
  objects: string;
  commit: string;
  top: string;
  /** Untracked paths to leave as they are. */
  kept: string[];
}

export interface Clone {
  /** With those of its submodules. */
  files: string[];
  /** Submodules that are empty, as the user has no copy of them. */
  unfilled: string[];
}

/** Brings a folder, in whatever state the last run left it, to a clean checkout of a commit. */
export async function checkOut(request: CloneRequest): Promise<Clone> {
  const { sources, commit, top, kept } = request;
  const gitDir = path.join(top, ".git");
  await resetGitFolder(request, gitDir);
  const index = { GIT_INDEX_FILE: path.join(gitDir, KEPT_INDEX) };
  const run = (...args: string[]): Promise<string> => git(top, withSettings(OWN_INDEX, args), "", index);
  await run("read-tree", "--reset", "-u", commit);
  // Cargo goes by times, so its output is safe here, where each file that changes is written anew.
  const builds = fs.existsSync(path.join(top, "Cargo.toml")) ? ["target"] : [];
  const spared = [...kept, ...builds].map((file) => `--exclude=/${file.replace(/[\\*?[ ]/g, "\\$&")}`);
  const [listing] = await Promise.all([run("ls-files", "-z", "--stage"), run("clean", "-ffdxq", ...spared)]);
  fs.cpSync(index.GIT_INDEX_FILE, path.join(gitDir, "index"), { preserveTimestamps: true });

  const clone: Clone = { files: [], unfilled: [] };
  for (const [, mode, hash = "", file = ""] of listing.matchAll(/(\d+) (\w+) 0\t([^\0]+)\0/g)) {
    if (mode !== SUBMODULE_MODE) {
      clone.files.push(file);
      continue;
    }
    const [nearest, ...others] = sources.flatMap((source) => findSubmodule(source, file) ?? []);
    if (!nearest) {
      for (const { name } of entriesIn(path.join(top, file))) remove(path.join(top, file, name));
      clone.unfilled.push(file);
      continue;
    }
    const inner = await checkOut({
      ...request,
      sources: [nearest, ...others],
      commit: hash,
      top: path.join(top, file),
      kept: kept.flatMap((entry) => (entry.startsWith(`${file}/`) ? [entry.slice(file.length + 1)] : [])),
    });
    for (const list of ["files", "unfilled"] as const)
      clone[list] = clone[list].concat(inner[list].map((name) => `${file}/${name}`));
  }
  return clone;
}

function findSubmodule({ top, gitDir }: Checkout, file: string): Checkout | null {
  const folder = path.join(top, file);
  if (fs.existsSync(path.join(folder, ".git"))) return checkoutAround(folder);
  // One that was removed or moved leaves its objects behind.
  const left = path.join(gitDir, "modules", file);
  return fs.existsSync(path.join(left, "HEAD"))
    ? { top: folder, mainTop: folder, commonDir: left, gitDir: left }
    : null;
}

async function resetGitFolder({ sources, objects, commit }: CloneRequest, gitDir: string): Promise<void> {
  const [source] = sources;
  const ask = (...args: string[]): Promise<string> =>
    fs.existsSync(path.join(source.top, ".git"))
      ? git(source.top, args)
      : git(source.gitDir, args, "", { GIT_DIR: source.gitDir, GIT_WORK_TREE: source.gitDir });
  const [settings, refs] = await Promise.all([
    ask("config", "--list", "-z"),
    ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes"),
  ]);
  // A link in place of either would lead the writes below elsewhere.
  for (const folder of [path.dirname(gitDir), gitDir])
    if (ifPresent(() => fs.lstatSync(folder))?.isDirectory() === false) remove(folder);
  for (const { name } of entriesIn(gitDir))
    if (name !== KEPT_INDEX && name !== "objects") remove(path.join(gitDir, name));
  for (const folder of ["objects/info", "refs"]) fs.mkdirSync(path.join(gitDir, folder), { recursive: true });
  for (const file of COPIED) {
    const from = path.join(source.commonDir, file);
    ifPresent(() => fs.cpSync(from, path.join(gitDir, file), { recursive: true, dereference: true }));
  }
  // Git LFS finds its own objects beside these.
  const alternates = [objects, ...new Set(sources.map(({ commonDir }) => path.join(commonDir, "objects")))];
  fs.writeFileSync(path.join(gitDir, "objects/info/alternates"), `${alternates.join("\n")}\n`);
  fs.writeFileSync(path.join(gitDir, "config"), configText(settings));
  fs.writeFileSync(path.join(gitDir, "packed-refs"), refs);
  fs.writeFileSync(path.join(gitDir, "HEAD"), `${commit}\n`);
}

/** The user's settings, from `git config --list -z`, with every push led nowhere. */
function configText(listing: string): string {
  const settings = splitLines(listing, "\0").flatMap((setting): [string, string][] => {
    const [key = "", ...lines] = setting.split("\n");
    return NOT_COPIED.test(key) ? [] : [[key, lines.length > 0 ? lines.join("\n") : "true"]];
  });
  const remotes = settings.filter(([key]) => /^remote\..+\.url$/.test(key));
  const own: [string, string][] = [
    ...remotes.map(([key]): [string, string] => [key.replace(/url$/, "pushurl"), os.devNull]),
    [`url.${os.devNull}/.pushinsteadof`, ""],
    ["core.repositoryformatversion", "1"],
    ["core.bare", "false"],
    ["core.sparsecheckout", "false"],
    ["core.fsmonitor", "false"],
    ["core.checkstat", "default"],
    ["core.trustctime", "true"],
    ["gc.auto", "0"],
  ];
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  return [...settings, ...own]
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/.exec(key) ?? [];
      return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n${name} = ${quoted(value)}\n`;
    })
    .join("");
}
