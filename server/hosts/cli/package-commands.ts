import fs from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { Refusal } from "@/lib/base/refusal";
import { renderVerification } from "@/server/commands/packages";
import { runCommand } from "@/server/commands/run";
import { COMMANDS } from "@/server/commands/table";
import { sessionIn } from "@/server/context/session";
import { hasCode } from "@/server/system/files";
import { colouredFor, inert } from "@/server/system/terminal";
import { heading } from "./help";
import { withProgress } from "./progress";
import { readSharedOptions, withSharedOptions } from "./shared-options";

interface ExportFlags {
  output?: string;
  since?: string;
  until?: string;
  force?: boolean;
}

/** These write and read a file of the caller's choosing, which no page or MCP client may do. */
export function addPackageCommands(program: Command): void {
  withSharedOptions(program.command("export").helpGroup(heading("maintain")), "holdpoint export 19 -o evidence.zip", [
    "The ZIP holds SUMMARY.md, an offline replay.html, fcop/, ledger.jsonl, activity.jsonl (the latest 20,000 " +
      "events), checks/ (the latest 200 outputs), commits/, about.json and SHA256SUMS. Secrets are masked, so a " +
      "patch may not apply. Read it before you share it.",
  ])
    .description("Write an evidence package for a task and its verification, or for a span of time")
    .argument("[task]", "everything in the span, if left out")
    .option("-o, --output <file>", "the ZIP to write")
    .option("--since <time>", "from this time: 2026-08-05, 2026-08-05 13:00 or 2h")
    .option("--until <time>", "up to this time")
    .option("--force", "replace the file if it exists")
    .action(async (task: string | undefined, { output, since, until, force }: ExportFlags, command: Command) => {
      const { folder, json } = readSharedOptions(command);
      const { name, base64, digest, files } = await withProgress("Packing the evidence", () =>
        runCommand("package", { task, since, until }, sessionIn(folder)),
      );
      const file = path.resolve(folder, output ?? name);
      save(file, Buffer.from(base64, "base64"), force ?? false);
      const shown = { name: file, base64: "", digest, files };
      console.log(
        json
          ? JSON.stringify({ file, digest, files }, null, 2)
          : colouredFor(process.stdout, COMMANDS.package.text(inert(shown), {})),
      );
    });

  withSharedOptions(program.command("verify").helpGroup(heading("maintain")), "holdpoint verify evidence.zip", [
    "A package is not signed, so whoever holds it can rebuild it to pass. --digest, sent by another route, " +
      "rules that out. A judgment with a masked secret is checked against the manifest and the chain, but not " +
      "against its own digest.",
  ])
    .description("Check a package's files and its chain of judgments. Exits 1 unless it is intact")
    .argument("<file>", "the ZIP; no workspace is needed")
    .option("--digest <sha256>", "the digest that export printed")
    .action(async (file: string, { digest }: { digest?: string }, command: Command) => {
      const { folder, json } = readSharedOptions(command);
      const { verify } = await import("@/server/packages/verify");
      const result = await withProgress("Verifying", () => verify(path.resolve(folder, file), digest));
      console.log(
        json ? JSON.stringify(result, null, 2) : colouredFor(process.stdout, renderVerification(inert(result))),
      );
      if (!result.intact) process.exitCode = 1;
    });
}

function save(file: string, archive: Buffer, force: boolean): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, archive, { flag: force ? "w" : "wx" });
  } catch (error) {
    if (hasCode(error, "EEXIST"))
      throw new Refusal("ambiguous", `${file} exists. Choose another name, or add --force.`);
    throw error;
  }
}
