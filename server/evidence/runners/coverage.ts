import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { ifPresent } from "@/server/system/files";
import { isWithin, relativePath } from "@/server/system/paths";

/** By file, from the project root. A file that is absent was not measured. */
export type LinesRun = Map<string, { ran: Set<number>; missed: Set<number> }>;

/** What the Python and Go adapters write: each line that holds code, and whether it ran. */
const Measured = z.array(z.object({ file: z.string(), lines: z.array(z.tuple([z.int(), z.boolean()])) }));
const Range = z.object({ startOffset: z.int(), endOffset: z.int(), count: z.number() });
const V8Report = z.object({
  result: z.array(z.object({ url: z.string(), functions: z.array(z.object({ ranges: z.array(Range) })) })),
});

/** Tells the adapters to measure the files in `root`. Returns the variable that tells Node. */
export function askForCoverage(capture: string, root: string): Record<string, string> {
  for (const name of ["lines", "v8"]) fs.mkdirSync(path.join(capture, name));
  fs.writeFileSync(path.join(capture, "measured-root"), root);
  return { NODE_V8_COVERAGE: path.join(capture, "v8") };
}

export function readCoverage(capture: string, root: string): LinesRun {
  const measured = [...readReports(path.join(capture, "lines"), Measured).flat(), ...readV8(capture, root)];
  const linesRun: LinesRun = new Map();
  for (const { file, lines } of measured.filter((each) => isWithin(root, each.file))) {
    const name = relativePath(root, file);
    const { ran, missed } = linesRun.get(name) ?? { ran: new Set<number>(), missed: new Set<number>() };
    for (const [line, didRun] of lines) (didRun ? ran : missed).add(line);
    for (const line of ran) missed.delete(line);
    linesRun.set(name, { ran, missed });
  }
  return linesRun;
}

function readV8(capture: string, root: string): z.infer<typeof Measured> {
  const scripts = readReports(path.join(capture, "v8"), V8Report).flatMap(({ result }) => result);
  const measured = scripts.flatMap(({ url, functions }) => {
    const file = url.startsWith("file:") ? fileURLToPath(url) : url;
    if (!path.isAbsolute(file) || !isWithin(root, file) || file.includes("/node_modules/")) return [];
    const source = ifPresent(() => fs.readFileSync(file, "utf8")) ?? "";
    const ranges = functions.flatMap((each) => each.ranges);
    return { file, lines: ranges[0]?.endOffset === source.length ? linesOf(source, ranges) : null };
  });
  // Offsets in code that was transformed say nothing of the file's lines.
  const transformed = new Set(measured.filter(({ lines }) => !lines).map(({ file }) => file));
  return measured.flatMap(({ file, lines }) => (lines && !transformed.has(file) ? { file, lines } : []));
}

/** A line ran if its first word did. An inner range comes after the one that it overrides. */
function linesOf(source: string, ranges: z.infer<typeof Range>[]): [number, boolean][] {
  const didRun = new Uint8Array(source.length);
  for (const { startOffset, endOffset, count } of ranges) didRun.fill(Math.sign(count), startOffset, endOffset);
  let offset = 0;
  return source.split("\n").flatMap((text, index): [number, boolean][] => {
    const start = offset + text.search(/\w/);
    offset += text.length + 1;
    return /^\s*(\/[/*]|\*)|^\W*$/.test(text) ? [] : [[index + 1, didRun[start] === 1]];
  });
}

/** A process that is killed may leave half a report. */
function readReports<Report>(folder: string, schema: z.ZodType<Report>): Report[] {
  return fs.readdirSync(folder).flatMap((name) => {
    try {
      return [schema.parse(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")))];
    } catch {
      return [];
    }
  });
}
