import colors from "picocolors";
import { oneLine } from "@/lib/base/words";
import { describeLocation, type ProofFinding } from "@/lib/evidence/change/proof";
import { type Evidence, metCount } from "@/lib/evidence/evidence";
import { FINDING_TITLES, listConcerns } from "@/lib/evidence/finding-titles";
import { type EvidenceRow, isQuestion, type RowState } from "@/lib/evidence/rows/row";
import type { Verdict } from "@/lib/evidence/verdict";
import { paragraphs, table } from "./layout";

const STATES: Record<RowState, string> = {
  met: colors.green("✓ met"),
  failed: colors.red("✗ failed"),
  unknown: colors.yellow("? unknown"),
};

const VERDICTS: Record<Verdict, string> = {
  failed: colors.red("✗ Failed"),
  unknown: colors.yellow("? Unknown"),
  question: colors.yellow("? Question"),
  passed: "○ Passed",
  proven: colors.green("✓ Proven"),
};

const MAX_CONCERNS = 8;
const MAX_LINES = 6;

export function renderVerdict({ verdict, summary }: Pick<Evidence, "verdict" | "summary">): string {
  return `${colors.bold(VERDICTS[verdict])}: ${oneLine(summary)}`;
}

/** Each test or line at issue, with its failure and what the change did to it. */
export function renderFindings(findings: readonly ProofFinding[]): string {
  const concerns = listConcerns(findings);
  const lines = (text: string | null | undefined, style: (line: string) => string): string[] =>
    (text ?? "")
      .split("\n")
      .filter((line) => line.trim())
      .slice(0, MAX_LINES)
      .map((line) => `    ${style(line)}`);
  const shown = concerns
    .slice(0, MAX_CONCERNS)
    .flatMap((concern) => [
      `${FINDING_TITLES[concern.kind]}: ${oneLine(describeLocation(concern))}`,
      ...lines(concern.message, colors.dim),
      ...lines(concern.before, (line) => colors.red(`- ${line}`)),
      ...lines(concern.after, (line) => colors.green(`+ ${line}`)),
    ]);
  return [...shown, ...(concerns.length > MAX_CONCERNS ? ["More are in --json."] : [])].join("\n");
}

export function renderEvidence(evidence: Evidence): string {
  const { task, rows, complete, frozen, diagnostics, notices, digest } = evidence;
  const gaps = rows.filter(({ state }) => state !== "met");
  const state = (row: EvidenceRow): string => (isQuestion(row) ? colors.yellow("? question") : STATES[row.state]);
  return paragraphs(
    `${renderVerdict(evidence)}\nEvidence for ${task} is ${complete ? "complete" : "incomplete"}: ${metCount(rows)} of ${rows.length} met${frozen ? ", as it was accepted" : ""}.`,
    table(
      rows.map((row) => [state(row), row.fact, colors.dim(row.source), oneLine(row.found)]),
      ["STATE", "FACT", "SOURCE", "FOUND"],
      { overflow: "wrap" },
    ),
    !complete || notices.length > 0 ? renderFindings(evidence.findings) : "",
    notices.map(({ text }) => `${colors.dim("Notice:")} ${text}`).join("\n"),
    gaps.length > 0 && `See for yourself:\n${table(gaps.map(({ fact, reproduce }) => [`  ${fact}`, reproduce]))}`,
    colors.dim(
      [...(diagnostics.length > 0 ? [`Diagnostics: ${diagnostics.join(", ")}`] : []), `Digest: ${digest}`].join("\n"),
    ),
  );
}
