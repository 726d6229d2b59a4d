import fs from "node:fs";
import path from "node:path";
import { withBlock, withoutBlock } from "@/lib/base/blocks";
import { TOOLS } from "@/lib/tools/tools";
import { checkoutAround } from "@/server/git/checkout";
import { git } from "@/server/git/run";
import { linkedWorktrees } from "@/server/store/backup-place";
import { locate } from "@/server/store/locate";
import { relativePath } from "@/server/system/paths";
import type { Connector, ToolFile } from "@/server/tools/shared/connector";
import { CONNECTORS, thisProgram } from "./connectors";
import { applyEdits, planEdits, readParts } from "./edits";
import { hookIndexChanges, hookNewWorktrees } from "./git-hooks";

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
    applyEdits(edits, place);
    if (edits.length > 0) await hideFromGit(file, direction, worktree);
  }
}

/** Git's own list of exclusions is shared by all worktrees, and would also hide a file that is for committing. */
export async function hideFromGit(file: ToolFile, direction: "add" | "remove", worktree: string): Promise<void> {
  const hidden = ignoring(`${path.dirname(file.path)}/.gitignore`, ["/.gitignore", `/${path.basename(file.path)}`]);
  if (await git(worktree, ["ls-files", "--", hidden.path])) return;
  applyEdits(planEdits([hidden], direction, { worktree }), { worktree });
}

export function hookFiles(files: ToolFile[]): ToolFile[] {
  return files.filter(({ parts }) => parts.some(({ kind }) => kind === "hooks"));
}

/** What git's `post-checkout` hook does in a new worktree. */
export async function connectNewWorktree(folder: string): Promise<void> {
  const { root } = locate(folder);
  const prefix = relativePath(checkoutAround(root)?.top ?? root, root);
  const worktree = path.join(checkoutAround(folder)?.top ?? folder, prefix);
  for (const connector of connectedIn(root)) await rewireWorktree(filesForWorktrees(connector, root), "add", worktree);
}

/** Keeps the person's own settings out of git, and has git tell us when a worktree lacks a connected tool's hooks. */
export async function rewireGit(connector: Connector, direction: "add" | "remove", root: string): Promise<void> {
  const checkout = checkoutAround(root);
  if (!checkout) return;
  const place = { worktree: fs.realpathSync.native(checkout.commonDir) };
  const personal = connector.files(thisProgram()).flatMap((file) => (file.personal ? `**/${file.path}` : []));
  if (personal.length > 0) applyEdits(planEdits([ignoring("info/exclude", personal)], direction, place), place);
  const own = hookFiles(connector.files(thisProgram()));
  if (direction === "remove") for (const file of own) await hideFromGit(file, direction, root);

  const connected = connectedIn(root);
  const copied = connected.flatMap((each) => filesForWorktrees(each, root));
  await hookNewWorktrees(root, place.worktree, copied.length > 0);
  const paths = (files: ToolFile[]): string[] => hookFiles(files).flatMap((file) => (file.former ? [] : file.path));
  const inEach = paths(copied);
  const inMain = paths(connected.flatMap((each) => each.files(thisProgram()))).filter((file) => !inEach.includes(file));
  await hookIndexChanges(root, place.worktree, relativePath(checkout.top, root), inEach, inMain);
}

export function connectedIn(root: string): Connector[] {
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
