import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import type { TestResult } from "@/lib/evidence/proof/test-run";
import { ifPresent } from "@/server/system/files";
import { isWithin, relativePath } from "@/server/system/paths";

const MAX_MESSAGE_LINES = 30;
const MAX_MESSAGE_LENGTH = 2000;
const STACK_FRAME = /^\s+at .*(?::\d+:\d+|<anonymous>|index \d+)\)?(?: \{)?$/;

/** A line of a results file. It replaces an earlier one with its key, and with no status it withdraws that one. */
const Line = z.object({
  key: z.string(),
  status: z.enum(["passed", "failed", "skipped"]).nullable(),
  file: z.string().nullable().default(null),
  name: z.string().default(""),
  line: z.int().positive().nullable().catch(null),
  message: z.string().nullable().default(null),
  isIsolated: z.boolean().optional(),
});

/** Each runner that starts opens a file of its own. Null if none did. */
export function readResults(capture: string): TestResult[] | null {
  const folder = path.join(capture, "results");
  const names = ifPresent(() => fs.readdirSync(folder)) ?? [];
  if (names.length === 0) return null;
  return names.flatMap((name) => {
    const lines = fs.readFileSync(path.join(folder, name), "utf8").split("\n").flatMap(parseLine);
    const latest = new Map(lines.map(({ key, ...result }) => [key, result]));
    return [...latest.values()].flatMap(({ status, ...result }) => (status ? [{ ...result, status }] : []));
  });
}

/** A runner that is killed may leave half a line. */
function parseLine(text: string): z.infer<typeof Line>[] {
  try {
    return [Line.parse(JSON.parse(text))];
  } catch {
    return [];
  }
}

/** Takes out all that differs from one checkout or run to the next. Files come in as absolute paths. */
export function tidyResults(tests: TestResult[], root: string): TestResult[] {
  const roots = [fs.realpathSync.native(root), path.resolve(root)];
  const spellings = [...roots.map((each) => pathToFileURL(each).href), ...roots];
  const portable = (text: string): string =>
    spellings
      .reduce((rest, each) => rest.replaceAll(`${each}/`, "").replaceAll(each, "."), stripVTControlCharacters(text))
      .replace(/(?<= at )0x[\da-f]{6,}|\b0xc0[\da-f]{8}\b/g, "0x…");
  const fromRoot = (file: string): string | null => {
    const within = roots.find((each) => isWithin(each, file));
    return within ? relativePath(within, file) : null;
  };
  return tests
    .map(({ file, name, line, status, message, ...rest }) => ({
      ...rest,
      file: file && fromRoot(file),
      name: portable(name),
      line: line ?? (file && message ? failingLine(file, message) : null),
      status,
      message: status === "failed" && message ? shorten(portable(message)) : null,
    }))
    .sort((a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en"));
}

function failingLine(file: string, message: string): number | null {
  const places = stripVTControlCharacters(message).split(`${path.basename(file)}:`);
  return places.slice(1).flatMap((rest) => Number.parseInt(rest) || [])[0] ?? null;
}

function shorten(message: string): string {
  const lines = message.split("\n").filter((line) => !STACK_FRAME.test(line));
  // Go indents all of a message.
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((width) => width >= 0));
  return lines
    .map((line) => line.slice(indent))
    .join("\n")
    .trim()
    .split("\n", MAX_MESSAGE_LINES)
    .join("\n")
    .slice(0, MAX_MESSAGE_LENGTH);
}
