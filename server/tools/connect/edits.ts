import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { errorMessage } from "@/lib/base/words";
import { entriesIn, ifPresent, readText, rewrite } from "@/server/system/files";
import { relativePath, upwardFrom } from "@/server/system/paths";
import type { Part, ToolFile } from "@/server/tools/shared/connector";

export interface ConfigChange {
  path: string;
  action: "create" | "change" | "remove";
  /** What goes into the file, or comes out of it. */
  what: string[];
}

const BOM = "\uFEFF";

export interface ConnectTarget {
  worktree: string;
  /** Files that stay even when nothing is left in them. */
  kept?: string[];
}

interface ConfigEdit extends ConfigChange {
  /** Where the path really leads. */
  file: string;
  text: string;
  wasBlank: boolean;
}

/** Works out every edit before any is made, so that one broken file leaves them all as they were. */
export function planEdits(files: ToolFile[], direction: "add" | "remove", place: ConnectTarget): ConfigEdit[] {
  return files.flatMap((toolFile) => {
    try {
      return planEdit(toolFile, toolFile.former ? "remove" : direction, place) ?? [];
    } catch (error) {
      throw new Refusal("invalid_settings", `${toolFile.path}: ${errorMessage(error)}. Mend it, then try again.`);
    }
  });
}

/** Each part, with the text of the file that it belongs in. */
export function readParts(files: ToolFile[], worktree: string): { part: Part; text: string }[] {
  return files.flatMap(({ path: name, blank, parts }) => {
    const saved = ifPresent(() => readText(path.join(worktree, name)));
    return parts.map((part) => ({ part, text: saved?.trim() ? saved : blank }));
  });
}

function planEdit(
  { path: name, blank, parts, former }: ToolFile,
  direction: "add" | "remove",
  place: ConnectTarget,
): ConfigEdit | null {
  const named = path.join(place.worktree, name);
  const file = realPath(named);
  const bytes = ifPresent(() => fs.readFileSync(file));
  const saved = bytes?.toString() ?? "";
  const mark = saved.startsWith(BOM) ? BOM : "";
  const before = saved.trim() || !blank ? saved.slice(mark.length) : blank;

  const what: string[] = [];
  let text = before;
  for (const part of parts) {
    const edited = part[direction](text);
    if (edited !== text) what.push(former ? `${part.what}, moved out` : part.what);
    text = edited;
  }
  if (what.length === 0) return null;
  if (bytes && !isUtf8(bytes)) throw new Error("it is not saved as UTF-8");
  if (relativePath(place.worktree, file).startsWith("../")) throw new Error(`it leads out of the project, to ${file}`);
  const isSpent = text === blank && file === named && !place.kept?.includes(name);
  const action = !bytes ? "create" : isSpent ? "remove" : "change";
  return { path: name, action, what, file, text: mark + text, wasBlank: bytes !== null && before === blank };
}

export function applyEdits(edits: ConfigEdit[], place: ConnectTarget): void {
  for (const { file, action, text } of edits) {
    if (action === "remove") removeWithFolders(file, place.worktree);
    else rewrite(file, text);
  }
}

function removeWithFolders(file: string, top: string): void {
  fs.rmSync(file);
  for (const folder of upwardFrom(path.dirname(file))) {
    if (folder === top || entriesIn(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
}

/** Follows links, for a file that may not exist yet. */
function realPath(file: string): string {
  const real = ifPresent(() => fs.realpathSync.native(file));
  if (real) return real;
  if (ifPresent(() => fs.lstatSync(file))) throw new Error("it is a link to nothing");
  return path.join(realPath(path.dirname(file)), path.basename(file));
}
