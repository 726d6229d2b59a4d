import colors from "picocolors";
import { count } from "@/lib/base/words";
import type { Verification } from "@/lib/history/packages/verification";
import { paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const packageRenderers: Renderers<"package"> = {
  package: {
    text: ({ name, files, digest }) =>
      paragraphs(
        `Wrote ${name}, with ${count(files, "file")}. Unzip it, and open SUMMARY.md or replay.html.`,
        `Digest: ${digest}\n${colors.dim("Pass it on by another route. It tells this package from a rebuilt one.")}`,
      ),
  },
};

export function renderVerification({ intact, files, judgments, digest, findings, notes }: Verification): string {
  return paragraphs(
    intact
      ? `${colors.green("✓ Intact.")} ${count(files, "file")} match the manifest, and the chain of ${count(judgments, "judgment")} holds.`
      : `${colors.red("✗ Not intact.")} ${count(findings.length, "finding")}:`,
    table(findings.map(({ kind, file, text }) => [colors.red(kind), file, text])),
    notes.map((note) => `${colors.dim("Note:")} ${note}`).join("\n"),
    colors.dim(`Digest: ${digest}`),
  );
}
