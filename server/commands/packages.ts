import colors from "picocolors";
import * as z from "zod";
import { count } from "@/lib/base/words";
import { MANIFEST, manifestText, portableName } from "@/lib/history/packages/layout";
import type { Verification } from "@/lib/history/packages/verification";
import { paragraphs, table } from "@/server/commands/text/layout";
import { defineCommand } from "./define";
import { scopeFields } from "./replay";

interface Package {
  /** A file name for it. */
  name: string;
  base64: string;
  /** The SHA-256 of its manifest, which stands for all that it holds. */
  digest: string;
  files: number;
}

export const packageCommands = {
  package: defineCommand({
    summary: "Build an evidence package for a task or a span of time",
    example: "holdpoint export 19 -o evidence.zip",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject(scopeFields),
    async run(scope, context): Promise<Package> {
      const [{ gather }, { packageContents }, { hashEntries, sha256, zipped }] = await Promise.all([
        import("@/server/packages/gather"),
        import("@/server/packages/contents"),
        import("@/server/packages/archive"),
      ]);
      const gathered = await gather(scope, context);
      const files = await packageContents(gathered, context.project.root);
      const manifest = manifestText(hashEntries(files));
      const subject = scope.task
        ? context.taskFacts(scope.task).task.id
        : gathered.recording.to.slice(0, 16).replace(":", "");
      const folder = portableName(`holdpoint-${subject}`);
      const archive = zipped(folder, new Map(files).set(MANIFEST, Buffer.from(manifest)));
      return { name: `${folder}.zip`, base64: archive.toString("base64"), digest: sha256(manifest), files: files.size };
    },
    text: ({ name, files, digest }) =>
      paragraphs(
        `Wrote ${name}, with ${count(files, "file")}. Unzip it, and open SUMMARY.md or replay.html.`,
        `Digest: ${digest}\n${colors.dim("Pass it on by another route. It tells this package from a rebuilt one.")}`,
      ),
  }),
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
