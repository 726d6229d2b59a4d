import fs from "node:fs";
import path from "node:path";
import { type Fields, isFields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { editsIn } from "@/server/tools/shared/patch";
import { asFields, asObjects, asString, contentText, asTime, toolEvent } from "@/server/tools/shared/payload";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";

const BEFORE_LAST_WRITE_MS = 60_000;

/** Its rows have no results, ids or times. The file's name says whose it is, and its date roughly when. */
export const transcript: TranscriptFormat = {
  tool: "cursor",
  // The hooks tell all that it does, and with the times.
  importOnly: true,
  idsDifferFromHooks: true,
  recognises: (row) => (row.role === "user" || row.role === "assistant") && isFields(row.message),
  open(file) {
    const { dir, name } = path.parse(file);
    const isChild = path.basename(dir) === "subagents";
    const origin = isChild ? { agent: path.basename(path.dirname(dir)), subagent: name } : { agent: name };
    const start = fs.statSync(file).mtimeMs - BEFORE_LAST_WRITE_MS;
    return (row, line) =>
      asObjects(asFields(row.message).content)
        .flatMap((block) =>
          blockEvents(block, row.role === "user" ? (isChild ? "subagent_start" : "prompt") : "message"),
        )
        .map((event, index) => ({
          ...origin,
          ...event,
          id: `${name}:${line}:${index}`,
          at: asTime(start + line),
          approximate: true,
        }));
  },
};

function blockEvents(block: Fields, kind: "prompt" | "subagent_start" | "message"): ReportedEvent[] {
  const text = contentText(block.text);
  if (text) return [{ kind, text: /<user_query>(.*)<\/user_query>/s.exec(text)?.[1]?.trim() ?? text }];
  if (block.type !== "tool_use") return [];
  const [name, input] = [contentText(block.name), asFields(block.input)];
  const [file, cwd] = [asString(input.path), asString(input.working_directory)];
  if (name === "Shell") return [{ kind: "shell", command: contentText(input.command), exit: { kind: "unknown" }, cwd }];
  if (name === "ApplyPatch") return editsIn(contentText(block.input));
  if (file && ["Read", "ReadFile"].includes(name)) return [{ kind: "read", path: file }];
  if (file && ["Write", "StrReplace", "Delete"].includes(name)) return [{ kind: "edit", path: file }];
  return [toolEvent(name, block.input)];
}
