import { detectLineBreak, withBlock } from "@/lib/base/blocks";

const START = "<!-- holdpoint:rules -->";
const END = "<!-- /holdpoint:rules -->";
const BOM = "\uFEFF";

/** A marker counts only on a line of its own, so prose may mention one. */
const MARKER = /(?<=^[ \t]*)<!--[ \t]*(\/?)holdpoint:rules[ \t]*-->(?=[ \t]*$)/gm;
/** What `connect` writes is for one tool, and each entry file has its own. */
const CONNECT_BLOCK = /^<!-- holdpoint:(?!rules )(\w+) -->$[^]*?^<!-- \/holdpoint:\1 -->$\n*/gm;

/** The block that mirrors the canonical file, which is named `source` and holds `saved`. */
export function rulesBlock(source: string, saved: string): string {
  const text = withUnixLines(saved.replace(/^\uFEFF/, ""));
  const [marker] = markersIn(text);
  if (marker) throw new Error(`Line ${marker.line} is a mirror's marker, which the canonical file cannot hold`);
  const rules = text
    .replace(CONNECT_BLOCK, "")
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (rules === "") throw new Error("It holds no rules");
  const note = `<!-- A copy of ${source}. Edit that file, then run \`holdpoint rules sync\`. Edits here are replaced. -->`;
  return [START, note, rules, END].join("\n\n");
}

/** An entry file with this block in it. Every other byte stays, and so does a block that differs only in line ends. */
export function withRules(saved: string, block: string): string {
  const mark = saved.startsWith(BOM) ? BOM : "";
  const text = saved.slice(mark.length);
  const range = blockIn(text);
  if (!range) return mark + withBlock(text, block);
  if (withUnixLines(text.slice(...range)) === block) return saved;
  return mark + text.slice(0, range[0]) + block.replaceAll("\n", detectLineBreak(text)) + text.slice(range[1]);
}

interface Marker {
  closes: boolean;
  from: number;
  to: number;
  line: number;
}

function markersIn(text: string): Marker[] {
  return [...text.matchAll(MARKER)].map(({ 0: marker, 1: slash, index }) => ({
    closes: slash === "/",
    from: index,
    to: index + marker.length,
    line: text.slice(0, index).split("\n").length,
  }));
}

function blockIn(text: string): [number, number] | null {
  const [start, end, extra] = markersIn(text);
  if (!start) return null;
  if (start.closes) throw new Error(`\`${END}\` at line ${start.line} has no \`${START}\` before it`);
  if (!end?.closes) throw new Error(`\`${START}\` at line ${start.line} is not closed by \`${END}\``);
  if (extra) throw new Error(`It has one rules block already, and another marker at line ${extra.line}`);
  return [start.from, end.to];
}

function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
