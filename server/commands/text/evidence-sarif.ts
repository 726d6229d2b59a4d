import type { Evidence } from "@/lib/evidence/evidence";
import { FINDING_TITLES, listConcerns } from "@/lib/evidence/finding-titles";
import { DIAGNOSTICS } from "@/lib/evidence/rows/row";
import { SETTINGS_FILE } from "@/lib/settings/settings";

const LEVELS: Record<string, string> = { failed: "error", question: "warning", unknown: "warning" };

/** SARIF 2.1.0, for code scanning. Whatever keeps the evidence from being complete is a result. */
export function renderSarif({ verdict, summary, rows, findings }: Evidence): string {
  const concerns = listConcerns(findings);
  const placed = concerns.map(({ kind, test, file, line, message }) =>
    toResult(kind, [FINDING_TITLES[kind], test, message].filter(Boolean).join(": "), file, line),
  );
  const others = rows
    .filter(({ state }) => state !== "met")
    .flatMap(({ fact, diagnostics, found }) =>
      (diagnostics.length > 0 ? diagnostics : ["unknown"])
        .filter((name) => !concerns.some(({ kind }) => kind === name))
        .map((name) => toResult(name, `${fact}: ${found}`, null, null)),
    );
  const results = [...placed, ...others];
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => ({ id }));
  const run = { tool: { driver: { name: "Holdpoint", rules } }, results, properties: { verdict, summary } };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}

function toResult(
  ruleId: string,
  text: string,
  file: string | null,
  line: number | null,
): { ruleId: string; [key: string]: unknown } {
  const kinds: Record<string, string> = { ...DIAGNOSTICS, unknown: "unknown" };
  // GitHub refuses a result with no location.
  const uri = (file ?? SETTINGS_FILE).split("/").map(encodeURIComponent).join("/");
  return {
    ruleId,
    level: LEVELS[kinds[ruleId] ?? ""] ?? "note",
    // Brackets would make a link.
    message: { text: text.replace(/[\\[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } } }],
  };
}
