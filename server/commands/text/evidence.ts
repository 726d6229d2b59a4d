import colors from "picocolors";
import { oneLine } from "@/lib/base/words";
import { type Evidence, metCount } from "@/lib/evidence/evidence";
import type { RowState } from "@/lib/evidence/rows/row";
import { paragraphs, table } from "./layout";

const STATES: Record<RowState, string> = {
  met: colors.green("✓ met"),
  failed: colors.red("✗ failed"),
  unknown: colors.yellow("? unknown"),
};

export function renderEvidence({ task, rows, complete, frozen, diagnostics, notices, digest }: Evidence): string {
  const verdict = complete ? colors.green("complete") : colors.yellow("incomplete");
  const gaps = rows.filter(({ state }) => state !== "met");
  return paragraphs(
    `Evidence for ${task} is ${verdict}: ${metCount(rows)} of ${rows.length} met${frozen ? ", as it was accepted" : ""}.`,
    table(
      rows.map(({ state, fact, source, found }) => [STATES[state], fact, colors.dim(source), oneLine(found)]),
      ["STATE", "FACT", "SOURCE", "FOUND"],
      { overflow: "wrap" },
    ),
    notices.map(({ text }) => `${colors.dim("Notice:")} ${text}`).join("\n"),
    gaps.length > 0 && `See for yourself:\n${table(gaps.map(({ fact, reproduce }) => [`  ${fact}`, reproduce]))}`,
    colors.dim(
      [...(diagnostics.length > 0 ? [`Diagnostics: ${diagnostics.join(", ")}`] : []), `Digest: ${digest}`].join("\n"),
    ),
  );
}
