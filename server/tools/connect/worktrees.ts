import fs from "node:fs";
import path from "node:path";
import { withBlock, withoutBlock } from "@/lib/base/blocks";
import { TOOLS } from "@/lib/tools/tools";
import { checkoutAround } from "@/server/git/checkout";
import { git } from "@/server/git/run";
import { linkedWorktrees } from "@/server/store/backup-place";
import { locate } from "@/server/store/locate";
import { ifPresent, readText, rewrite } from "@/server/system/files";
import { relativePath } from "@/server/system/paths";
import type { Connector, ToolFile } from "@/server/tools/shared/connector";
import { LAUNCHER_FIRST } from "@/server/tools/shared/launcher";
import { CONNECTORS, thisProgram } from "./connectors";
import { applyEdits, planEdits, readParts } from "./edits";

/** Git gives a new worktree's hook a previous commit of zeros. */
const CHECKOUT_LINE = `case $1 in *[!0]*) ;; *) ${LAUNCHER_FIRST} holdpoint hook checkout || true ;; esac`;
const LISTED_HOOK = "hook.holdpoint";
const SHEBANG = "#!/bin/sh\n";

/** The project's folder in each of the repository's other worktrees. */
export function otherWorktrees(root: string): string[] {
  const checkout = checkoutAround(root);
  if (!checkout) return [];
  return linkedWorktrees(checkout.commonDir)
    .map(({ folder }) => path.join(folder, relativePath(checkout.top, root)))
    .filter((folder) => folder !== root && fs.existsSync(folder));
}

/** The files that the tool looks for in the worktree where it starts. */
export function filesForWorktrees(connector: Connector, root: string): ToolFile[] {
  const isMain = checkoutAround(root)?.commonDir === path.join(root, ".git");
  return connector
    .files(thisProgram())
    .filter(({ readFrom }) => readFrom === "each worktree" || (readFrom === "main worktree" && !isMain));
}

/** A file that git tracks is somebody's work in that worktree, so it is left alone. The rest is hidden from git. */
export async function rewireWorktree(files: ToolFile[], direction: "add" | "remove", worktree: string): Promise<void> {
  for (const file of files) {
    if (await git(worktree, ["ls-files", "--", file.path])) continue;
    const place = { worktree };
    const edits = planEdits([file], direction, place);
    // Git's own list of exclusions is shared, and would also hide the main worktree's file, which is for committing.
    const hidden = ignoring(`${path.dirname(file.path)}/.gitignore`, ["/.gitignore", `/${path.basename(file.path)}`]);
    const mayHide = edits.length > 0 && !(await git(worktree, ["ls-files", "--", hidden.path]));
    applyEdits([...edits, ...(mayHide ? planEdits([hidden], direction, place) : [])], place);
  }
}

/** What git's `post-checkout` hook does in a new worktree. */
export async function connectNewWorktree(folder: string): Promise<void> {
  const { root } = locate(folder);
  const prefix = relativePath(checkoutAround(root)?.top ?? root, root);
  const worktree = path.join(checkoutAround(folder)?.top ?? folder, prefix);
  for (const connector of connectedIn(root)) await rewireWorktree(filesForWorktrees(connector, root), "add", worktree);
}

/** Keeps the person's own settings out of git, and has git tell us of each new worktree for as long as a tool needs it. */
export async function rewireGit(connector: Connector, direction: "add" | "remove", root: string): Promise<void> {
  const checkout = checkoutAround(root);
  if (!checkout) return;
  const place = { worktree: fs.realpathSync(checkout.commonDir) };
  const personal = connector.files(thisProgram()).flatMap((file) => (file.personal ? `**/${file.path}` : []));
  if (personal.length > 0) applyEdits(planEdits([ignoring("info/exclude", personal)], direction, place), place);

  const isNeeded = connectedIn(root).some((each) => filesForWorktrees(each, root).length > 0);
  const setting = async (key: string): Promise<string> => (await git(root, ["config", "--default", "", key])).trim();
  // A folder of hooks that `core.hooksPath` names is the project's, or is shared with other projects.
  // From 2.54 on, git also runs the hooks that its settings list.
  const hasOwnFolder = Boolean(await setting("core.hooksPath"));
  if (isNeeded && hasOwnFolder) {
    await git(root, ["config", `${LISTED_HOOK}.event`, "post-checkout"]);
    await git(root, ["config", `${LISTED_HOOK}.command`, `run() { ${CHECKOUT_LINE}; }; run`]);
    return;
  }
  if (await setting(`${LISTED_HOOK}.event`)) await git(root, ["config", "--remove-section", LISTED_HOOK]);
  const file = path.join(place.worktree, "hooks/post-checkout");
  const saved = ifPresent(() => readText(file));
  const text = saved ?? SHEBANG;
  const isOwnScript = !ifPresent(() => fs.lstatSync(file))?.isSymbolicLink() && /^#!.*\b(ba|da|z)?sh\b/.test(text);
  if (!isOwnScript || text.includes(CHECKOUT_LINE) === isNeeded) return;
  // First, since the script may end in `exit` or `exec`.
  const edited = isNeeded ? text.replace(/\n|$/, () => `\n${CHECKOUT_LINE}\n`) : text.replace(`${CHECKOUT_LINE}\n`, "");
  if (edited === SHEBANG) return fs.rmSync(file);
  rewrite(file, edited);
  if (saved === null) fs.chmodSync(file, 0o755);
}

function connectedIn(root: string): Connector[] {
  return TOOLS.map((tool) => CONNECTORS[tool]).filter((connector) => {
    try {
      return readParts(connector.files(thisProgram()), root).some(({ part, text }) => part.remove(text) !== text);
    } catch {
      // `doctor` names a file that cannot be read.
      return false;
    }
  });
}

function ignoring(file: string, patterns: string[]): ToolFile {
  const block = ["# Holdpoint's connection", ...patterns].join("\n");
  const add = (text: string): string => (text.includes(block) ? text : withBlock(text, block));
  const remove = (text: string): string =>
    text.includes(block) ? withoutBlock(text, text.indexOf(block), text.indexOf(block) + block.length) : text;
  return { path: file, blank: "", parts: [{ kind: "exclusion", what: "an exclusion", add, remove }] };
}
