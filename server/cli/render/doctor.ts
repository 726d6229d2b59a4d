import colors from "picocolors";
import type { Health } from "@/lib/commands/workspace";
import { byKind, type Finding, isProblem } from "@/lib/health/finding";
import { count } from "@/lib/text/words";
import { renderConnections } from "./connections";
import { paragraphs, wrapped } from "./layout";
import type { Renderers } from "./renderer";

export const doctorRenderers: Renderers<"doctor"> = {
  doctor: { text: renderHealth, failed: ({ findings }) => findings.some(isProblem) },
};

function renderHealth({ findings, repaired, adopted, connections }: Health): string {
  // The table of connections has its own notes on hooks.
  const shown = findings.filter(({ code }) => !code.startsWith("hook_"));
  return paragraphs(
    adopted.map((path) => `Adopted ${path}`).join("\n"),
    repaired?.map(({ path, did }) => `${colors.green("✓")} ${path}\n${wrapped(did, 2)}`).join("\n"),
    ...byKind(shown).map(
      (group) =>
        `${colors.bold(group.title)} ${colors.dim(`(${group.findings.length})`)}\n${group.findings.map(renderFinding).join("\n")}`,
    ),
    renderConnections(connections),
    summaryOf(findings.filter(isProblem), repaired),
  );
}

function renderFinding({ path, cause, remedy, command }: Finding): string {
  const lines = [`${colors.yellow("!")} ${path}`, wrapped(cause, 2), colors.dim(wrapped(remedy, 2))];
  return [...lines, ...(command ? [`  ${colors.dim("$")} ${command}`] : [])].join("\n");
}

function summaryOf(problems: Finding[], repaired: Health["repaired"]): string {
  const total = count(problems.length, "problem");
  if (repaired) {
    const did = repaired.length > 0 ? `Repaired ${repaired.length}.` : "Nothing was changed.";
    return `${did} ${problems.length > 0 ? `Left ${total} for you to decide.` : "No problems are left."}`;
  }
  if (problems.length === 0) return `${colors.green("✓")} No problems found.`;
  const safe = problems.filter(({ repairable }) => repairable).length;
  return `${total}.${safe > 0 ? ` \`holdpoint doctor --repair\` can safely put ${safe} right.` : ""}`;
}
