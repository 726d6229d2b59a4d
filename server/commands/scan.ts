import colors from "picocolors";
import * as z from "zod";
import { count } from "@/lib/base/words";
import { paragraphs } from "@/server/commands/text/layout";
import { scanFile, type ScannedFile } from "@/server/sharing/scan/scan-file";
import { defineCommand } from "./define";

export const scanCommands = {
  scan: defineCommand({
    summary: "Look in files for secrets and for the denylist's patterns",
    details: [
      "It uses secretlint's recommended rules, its rule for AWS key ids, and the `denylist` setting. A " +
        "secretlint-disable comment has no effect. A NUL character, as in UTF-16, is a finding, since no pattern " +
        "could match there. A finding gives the line, column and rule, never the text, and makes it exit 1.",
    ],
    example: "holdpoint scan notes.md docs/*.md",
    section: "share",
    access: "anyone",
    writes: false,
    terminalOnly: true,
    input: z.object({ files: z.array(z.string().min(1)).min(1).describe("the files to scan") }),
    positional: ["files"],
    async run({ files }, { session, workspace }): Promise<ScannedFile[]> {
      const scanned: ScannedFile[] = [];
      for (const file of files) scanned.push(await scanFile(file, session.cwd, workspace.settings));
      return scanned;
    },
    text: renderScan,
    failed: (files) => files.some(({ findings }) => findings.length > 0),
  }),
};

function renderScan(files: ScannedFile[]): string {
  const lines = files.flatMap(({ file, findings }) =>
    findings.map(({ line, column, rule }) => `${file}:${line}:${column}  ${rule}`),
  );
  const total = lines.length > 0 ? colors.red(count(lines.length, "finding")) : "Nothing found";
  return paragraphs(lines.join("\n"), `${total} in ${count(files.length, "file")}.`);
}
