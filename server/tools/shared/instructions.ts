import { detectLineBreak, withBlock, withoutBlock } from "@/lib/base/blocks";
import type { Tool } from "@/lib/tools/tools";
import type { Part } from "./connector";

export const INSTRUCTIONS = `## Holdpoint

Holdpoint records the work in this project. Use its MCP tools, or the \`holdpoint\` command.

- Ask it who you are. Only the person gives seats: never take a role that you were not given.
- With no task, do what the person asks, and run the project's checks after your last edit.
- Claim a task before you work on it. Commit, run its checks and read its evidence, then report.
- Report "done" only when the evidence is complete. Otherwise report "blocked", and say why.
- Do not edit \`fcop/\` or \`.holdpoint/\` by hand.`;

/** The marks name the tool, because people link one tool's file to another's. */
export function instructionsPart(tool: Tool): Part {
  const [start, end] = [`<!-- holdpoint:${tool} -->`, `<!-- /holdpoint:${tool} -->`];
  const block = [start, INSTRUCTIONS, end].join("\n\n");
  const rangeIn = (text: string): [number, number] | null => {
    const [from, to] = [text.indexOf(start), text.indexOf(end)];
    if (from < 0 && to < 0) return null;
    if (from < 0 || to < from || text.lastIndexOf(start, to) !== from)
      throw new Error(`${start} and ${end} do not form a pair`);
    return [from, to + end.length];
  };
  return {
    kind: "instructions",
    what: "a short block of instructions",
    add(text) {
      const range = rangeIn(text);
      if (!range) return withBlock(text, block);
      return text.slice(0, range[0]) + block.replaceAll("\n", detectLineBreak(text)) + text.slice(range[1]);
    },
    works: (text) => rangeIn(text) !== null,
    remove(text) {
      const range = rangeIn(text);
      return range ? withoutBlock(text, ...range) : text;
    },
  };
}
