import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Action, Folders, Reading, Write } from "@/lib/activity/action";
import type { Location } from "@/server/store/locate";
import { ifPresent } from "@/server/system/files";
import { relativePath, upwardFrom } from "@/server/system/paths";
import { findWorktree } from "@/server/tools/record";
import type { Proposal } from "./guard";

/** Where an action really lands: links are followed, and an edit is placed in the worktree that holds its file. */
export function resolveFolders(
  { action, cwd: given }: Proposal,
  location: Location,
): { action: Action; folders: Folders } {
  const cwd = realPath(given);
  const foldersFor = (file?: string): Folders => ({
    worktree: findWorktree(nearestFolder(file ? path.dirname(file) : cwd), location).worktree,
    cwd,
    home: os.homedir(),
  });
  if (action.kind === "read") {
    const paths = action.paths.map((file) => realPath(path.resolve(cwd, file)));
    return { action: { ...action, paths }, folders: foldersFor(paths[0]) };
  }
  if (action.kind !== "edit") return { action, folders: foldersFor() };
  const writes = action.writes.map((write) => ({ ...write, path: writeTarget(write, cwd) }));
  return { action: { ...action, writes }, folders: foldersFor(writes[0]?.path) };
}

/** Removing a link leaves its target alone. Writing to it does not. */
function writeTarget({ path: given, how }: Write, cwd: string): string {
  const file = path.resolve(cwd, given);
  if (how !== "delete" && how !== "move") return realPath(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}

function realPath(file: string): string {
  const nearest = [...upwardFrom(file)].find((candidate) => fs.existsSync(candidate)) ?? file;
  return path.join(ifPresent(() => fs.realpathSync.native(nearest)) ?? nearest, path.relative(nearest, file));
}

function nearestFolder(folder: string): string {
  return [...upwardFrom(folder)].find((candidate) => fs.existsSync(`${candidate}${path.sep}`)) ?? folder;
}

/** The main worktree's files are the project's too, for an agent that reaches them from a worktree of its own. */
export function inOneProject(reading: Reading, root: string): Reading {
  const local = (file: string): string => (file.startsWith(root + path.sep) ? relativePath(root, file) : file);
  const writes = reading.writes.map((write) => ({ ...write, path: local(write.path) }));
  return { ...reading, writes, discards: reading.discards.map(local) };
}
