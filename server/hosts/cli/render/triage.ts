import colors from "picocolors";
import { count, oneLine } from "@/lib/base/words";
import type { Triaged } from "@/lib/commands/triage";
import type { Draft } from "@/lib/sharing/quarantine/draft";
import { paragraphs, quoted, wrapped } from "./layout";
import type { Renderers } from "./renderer";

export const triageRenderers: Renderers<"triage" | "drafts" | "draft"> = {
  triage: { text: (result) => (Array.isArray(result) ? renderDrafts(result) : renderTriaged(result)) },
  drafts: { text: renderDrafts },
  draft: { text: ({ text }) => text ?? "" },
};

function renderDrafts(drafts: Draft[]): string {
  if (drafts.length === 0) return "No drafts are waiting in _inbox/.";
  return paragraphs(
    ...drafts.map(renderDraft),
    `${count(drafts.length, "draft")}. File one with \`holdpoint triage FILE [--to PATH]\`, or add \`--reject -m REASON\`.`,
  );
}

function renderDraft({ path, topic, sourceTool, date, intendedDestination, faults, obstacle }: Draft): string {
  const label = [topic && quoted(topic), sourceTool && `from ${sourceTool}`, date].filter(Boolean).join(", ");
  return [
    colors.bold(oneLine(path)),
    label && wrapped(label, 2),
    intendedDestination && wrapped(`→ ${intendedDestination}`, 2),
    ...faults.map((fault) => colors.yellow(wrapped(`! ${fault}`, 2))),
    obstacle && colors.red(wrapped(`✗ ${obstacle}`, 2)),
  ]
    .filter(Boolean)
    .join("\n");
}

function renderTriaged({ outcome, draft, to }: Triaged): string {
  return outcome === "filed" ? `Filed ${draft} as ${to}.` : `Rejected ${draft}. It is kept as ${to}.`;
}
