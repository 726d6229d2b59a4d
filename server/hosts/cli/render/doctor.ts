import colors from "picocolors";
import { count } from "@/lib/base/words";
import type { Health } from "@/lib/commands/workspace";
import { byKind, type HealthFinding, isProblem } from "@/lib/views/health/finding";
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
    closingLine(findings.filter(isProblem), repaired),
  );
}

function renderFinding({ path, cause, remedy, command }: HealthFinding): string {
  const lines = [`${colors.yellow("!")} ${path}`, wrapped(cause, 2), colors.dim(wrapped(remedy, 2))];
  return [...lines, ...(command ? [`  ${colors.dim("$")} ${command}`] : [])].join("\n");
}

function closingLine(problems: HealthFinding[], repaired: Health["repaired"]): string {
  const total = count(problems.length, "problem");
  if (repaired) {
    const did = repaired.length > 0 ? `Repaired ${repaired.length}.` : "Nothing was changed.";
    return `${did} ${problems.length > 0 ? `Left ${total} for you to decide.` : "No problems are left."}`;
  }
  if (problems.length === 0) return `${colors.green("✓")} No problems found.`;
  const safe = problems.filter(({ repairable }) => repairable).length;
  return `${total}.${safe > 0 ? ` \`holdpoint doctor --repair\` can safely put ${safe} right.` : ""}`;
}
