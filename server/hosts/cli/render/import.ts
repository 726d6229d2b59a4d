import colors from "picocolors";
import { count, listed } from "@/lib/base/words";
import type { ImportedFile } from "@/lib/commands/import";

export const importRenderers = {
  import: { text: (files: ImportedFile[]): string => files.map(renderFile).join("\n") },
};

function renderFile({ file, tool, agents, added, known, malformed }: ImportedFile): string {
  const who = agents.length > 0 ? `, ${listed(agents)}` : "";
  const summary = `${file}\n  ${count(added, "new event")}, ${known} already known ${colors.dim(`(${tool}${who})`)}`;
  if (malformed.length === 0) return summary;
  const skipped = `Skipped ${count(malformed.length, "line")} of broken JSON: ${listed(malformed.map(String))}`;
  return `${summary}\n  ${colors.yellow(skipped)}`;
}
