import fs from "node:fs";
import path from "node:path";
import colors from "picocolors";
import * as z from "zod";
import type { AgentEvent } from "@/lib/activity/event";
import { lazy } from "@/lib/base/lazy";
import { largerThan, MAX_LINE_BYTES, withinNesting } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { count, listed } from "@/lib/base/words";
import { EXAMPLE_TOOL, TOOL_NAMES } from "@/lib/tools/tools";
import type { Context } from "@/server/context/context";
import { ActivityReader } from "@/server/store/activity-reader";
import { recordEvent } from "@/server/store/activity-writer";
import { ifPresent, readText } from "@/server/system/files";
import { newsIn } from "@/server/tools/transcripts/news";
import { detectTranscriptFormat, jsonLinesIn, Transcript } from "@/server/tools/transcripts/transcript";
import { defineCommand } from "./define";

const either = lazy(() => new Intl.ListFormat("en-GB", { type: "disjunction" }));

interface ImportedFile {
  file: string;
  tool: string;
  agents: string[];
  /** Events that were new, or whose outcome was. */
  added: number;
  known: number;
  /** The numbers of the lines that were not JSON. */
  malformed: number[];
}

const MAX_MEGABYTES = 256;

type Read = Pick<ImportedFile, "file" | "tool" | "malformed"> & { transcript: Transcript };

export const importCommands = {
  import: defineCommand({
    summary: "Add coding agents' transcripts, or CodeFlowMu's logs, to the activity stream",
    details: [
      "Transcripts are in ~/.claude/projects/PROJECT/, ~/.codex/sessions/, ~/.gemini/tmp/PROJECT/chats/, " +
        "~/.cursor/projects/PROJECT/agent-transcripts/ and, for CodeFlowMu, fcop/logs/. The format is told from the " +
        "content.",
      "Importing twice, or after hooks, adds no duplicates, and overrules no exit status that a hook saw. A check " +
        "that only a transcript saw pass is stale, since nothing shows which files it ran on. Lines of broken JSON " +
        "are skipped and listed.",
      "These exit statuses stay unknown: all of Cursor's (keep its folder layout; its times are approximate), " +
        "those in CodeFlowMu's actions-*.jsonl, and a Claude Code sub-agent's lines with grep, diff, find or test. " +
        "Codex keeps no record of a denied command.",
    ],
    example: `holdpoint import ${EXAMPLE_TOOL.exampleTranscripts}`,
    section: "maintain",
    access: "admin",
    writes: true,
    long: true,
    terminalOnly: true,
    input: z.strictObject({
      files: z.array(z.string().min(1)).min(1).max(10_000).describe("JSON Lines files, or folders of them"),
    }),
    positional: ["files"],
    progress: "Importing",
    run({ files }, context): ImportedFile[] {
      // Everything is read first, so that a refusal leaves nothing half imported.
      const read = files.flatMap((given) => {
        const found = filesAt(path.resolve(context.session.cwd, given)).flatMap((file) => readFile(file, context));
        if (found.length > 0) return found;
        const formats = `${either().format(Object.values(TOOL_NAMES))}, nor a CodeFlowMu log`;
        throw new Refusal(
          "usage",
          `${given} holds no transcript of ${formats}. Name the .jsonl file that the tool wrote.`,
        );
      });

      const { root, workspace } = context.project;
      const stored = new ActivityReader(root, (id) => workspace.ledger.resolveAgent(id));
      stored.refresh(stored.days());
      return read.map(({ transcript: { activity }, ...file }): ImportedFile => {
        const news = newsIn(activity, stored.activity);
        stored.add(news.map((event) => recordEvent(root, ended(event))));
        return { ...file, agents: activity.agents(), added: news.length, known: activity.all().length - news.length };
      });
    },
    text: (files: ImportedFile[]): string => files.map(renderFile).join("\n"),
  }),
};

function filesAt(place: string): string[] {
  const stats = ifPresent(() => fs.statSync(place));
  if (stats?.isFile()) return [place];
  if (!stats?.isDirectory()) throw new Refusal("not_found", `There is no file or folder at ${place}.`);
  const names = fs.readdirSync(place, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  // CodeFlowMu's analytics and usage logs only repeat its others.
  return names.sort().flatMap((name) => (/(^|[\\/])(analytics|usage)[\\/]/.test(name) ? [] : path.join(place, name)));
}

function readFile(file: string, { project: { root, workspace }, session: { worktree } }: Context): Read[] {
  if (fs.statSync(file).size > MAX_MEGABYTES * 1024 * 1024)
    throw new Refusal("usage", `${file} is over the limit of ${MAX_MEGABYTES} MB. Leave it out.`);
  checkLineLengths(file);
  const lines = jsonLinesIn(readText(file));
  const format = detectTranscriptFormat(lines);
  if (!format) return [];
  for (const { number, value } of lines) withinNesting(`Line ${number} of ${file}`, () => value);
  const location = { root, worktree, cwd: worktree };
  const transcript = new Transcript(file, format, location, (named) => named && workspace.ledger.resolveAgent(named));
  transcript.take(lines.filter(({ value }) => value !== undefined));
  const malformed = lines.filter(({ value }) => value === undefined).map(({ number }) => number);
  return [{ file, tool: format.tool, malformed, transcript }];
}

function checkLineLengths(file: string): void {
  const bytes = fs.readFileSync(file);
  for (let start = 0, number = 1; bytes.length - start > MAX_LINE_BYTES; number++) {
    const length = bytes.subarray(start, start + MAX_LINE_BYTES + 1).indexOf("\n");
    if (length < 0)
      throw new Refusal(
        "limit",
        `Line ${number} of ${file} is ${largerThan(MAX_LINE_BYTES)}. Import a copy without it.`,
      );
    start += length + 1;
  }
}

/** Nobody is watching a command that was still running where its transcript stops. */
function ended(event: AgentEvent): AgentEvent {
  return event.kind === "shell" && event.exit.kind === "running" ? { ...event, exit: { kind: "unknown" } } : event;
}

function renderFile({ file, tool, agents, added, known, malformed }: ImportedFile): string {
  const who = agents.length > 0 ? `, ${listed(agents)}` : "";
  const summary = `${file}\n  ${count(added, "new event")}, ${known} already known ${colors.dim(`(${tool}${who})`)}`;
  if (malformed.length === 0) return summary;
  const skipped = `Skipped ${count(malformed.length, "line")} of broken JSON: ${listed(malformed.map(String))}`;
  return `${summary}\n  ${colors.yellow(skipped)}`;
}
