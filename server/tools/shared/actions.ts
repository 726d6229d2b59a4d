import fs from "node:fs";
import path from "node:path";
import { structuredPatch, type StructuredPatchHunk } from "diff";
import stableJson from "safe-stable-stringify";
import type { Action, Write } from "@/lib/activity/action";
import type { Fields } from "@/lib/base/fields";
import { ifPresent } from "@/server/system/files";
import type { ReportedEvent } from "./adapter";
import { asObjects, contentText, toolEvent } from "./payload";

const MAX_BYTES_COMPARED = 256 * 1024;
/** Beyond this many changed lines, the search for the shortest diff would keep the agent waiting. */
const MAX_EDITS = 200;
/** A larger change is judged like any other, but shown without its diff. */
const MAX_CHARACTERS_CHANGED = 2 * MAX_BYTES_COMPARED;

/** A write, with the file's new `content` or the `swaps` that are made in it, where the call tells them. */
export interface FileEdit extends Write {
  content?: string;
  swaps?: Swap[];
}

export interface Swap {
  before: string;
  after: string;
  everywhere?: boolean;
}

/** The event of a call that is about to happen. A read or an edit is a `tool` event until it has happened. */
export function announcing(name: string, input: unknown, action = toolAction(name, input)): ReportedEvent {
  switch (action.kind) {
    case "shell":
      return { kind: "shell", command: action.command, exit: { kind: "running" }, action };
    case "read":
      return { ...toolEvent(name, action.paths.join(" "), true), action };
    case "edit":
      return { ...toolEvent(name, action.writes.map((write) => write.path).join(" "), true), action };
    default:
      return { ...toolEvent(name, input, true), action };
  }
}

function toolAction(name: string, input: unknown): Action {
  return { kind: "tool", name, input: stableJson(input) ?? "" };
}

/** Most tools name the parts of an edit alike. */
export function parseChange(file: string, input: Fields): FileEdit {
  const content = input.content ?? input.contents;
  if (typeof content === "string") return { path: file, how: "replace", content };
  const edits = Array.isArray(input.edits) ? asObjects(input.edits) : [input];
  const swaps = edits.map((edit) => ({
    before: contentText(edit.old_string),
    after: contentText(edit.new_string ?? edit.new_source),
    everywhere: edit.replace_all === true || edit.allow_multiple === true,
  }));
  return { path: file, how: "edit", swaps };
}

/** The files as they are now tell a new one from one that is replaced, and give the diff its lines. */
export function editAction(changes: FileEdit[], cwd: unknown): Action {
  const writes: Write[] = [];
  const diffs: string[] = [];
  for (const change of changes) {
    const file = path.resolve(contentText(cwd), change.path);
    const stats = ifPresent(() => fs.statSync(file));
    writes.push({ path: change.path, how: change.how === "replace" && !stats ? "create" : change.how });
    const isComparable = stats?.isFile() && stats.size <= MAX_BYTES_COMPARED;
    const hunks = toHunks(change, isComparable ? fs.readFileSync(file, "utf8") : "");
    if (hunks) diffs.push(changes.length > 1 ? `--- ${change.path}\n+++ ${change.path}\n${hunks}` : hunks);
  }
  return { kind: "edit", writes, ...(diffs.length > 0 ? { diff: diffs.join("\n") } : {}) };
}

function toHunks({ content, swaps = [] }: FileEdit, present: string): string {
  if (content !== undefined) return hunksBetween(present, content);
  let text = present;
  for (const { before, after, everywhere } of swaps) {
    if (!before || !text.includes(before)) return swaps.map((swap) => hunksBetween(swap.before, swap.after)).join("\n");
    const times = everywhere ? text.split(before).length - 1 : 1;
    if (text.length + times * after.length > MAX_CHARACTERS_CHANGED) return "";
    text = everywhere ? text.replaceAll(before, () => after) : text.replace(before, () => after);
  }
  return hunksBetween(present, text);
}

function hunksBetween(before: string, after: string): string {
  if (Math.max(before.length, after.length) > MAX_CHARACTERS_CHANGED) return "";
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: MAX_EDITS });
  return (patch?.hunks ?? [wholesale(before, after)])
    .map(({ oldStart, oldLines, newStart, newLines, lines }) =>
      [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines].join("\n"),
    )
    .join("\n");
}

function wholesale(before: string, after: string): StructuredPatchHunk {
  const marked = (mark: string, text: string): string[] =>
    text.match(/^.*\n|^.+/gm)?.map((line) => mark + line.trimEnd()) ?? [];
  const [removed, added] = [marked("-", before), marked("+", after)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] };
}
