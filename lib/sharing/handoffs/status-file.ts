import { detectLineBreak } from "@/lib/base/blocks";
import { idNamedBy, standInName, type Thread } from "./handoff";

type ThreadStatus = Thread["status"];

const OPENING = `# Handoff threads

Newest first. Move a line to close or reopen its thread. Your own notes are kept.`;

const SECTION = /^(?:#{1,6}\s*|\*\*)(live|closed)\b|^(live|closed):?\s*$/i;
const HEADING = /^(#{1,6})\s/;
const ITEM = /^ ?(?:[-*+]|\d+[.)])\s/;
const FILE_NAME = /`([^`]+\.md)`|\[([^\]]+\.md)\]|([^\s`([*~]+\.md)/i;

/** A line, with the indented lines under it if it names a file. */
interface Block {
  lines: string[];
  section: ThreadStatus | null;
  isHeading: boolean;
  id: string | null;
}

function parseBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let section: ThreadStatus | null = null;
  let depth = 0;
  for (const line of text.trim().split(/\r\n?|\n/)) {
    const last = blocks.at(-1);
    if (last?.id && /^(\t| {2,})\s*\S/.test(line)) {
      last.lines.push(line);
      continue;
    }
    const title = SECTION.exec(line);
    const level = HEADING.exec(line)?.[1]?.length;
    if (title) [section, depth] = [/^\W*live/i.test(line) ? "LIVE" : "CLOSED", level ?? 6];
    else if (level && level <= depth) section = null;
    const name = section && ITEM.test(line) ? FILE_NAME.exec(line)?.slice(1).find(Boolean) : null;
    blocks.push({ lines: [line], section, isHeading: title !== null, id: name ? idNamedBy(name) : null });
  }
  return blocks;
}

/** By thread id. A line that was copied to CLOSED, and not moved, closes its thread too. */
export function statusesIn(text: string): Map<string, ThreadStatus> {
  const statuses = new Map<string, ThreadStatus>();
  for (const { id, section } of parseBlocks(text))
    if (id && section && statuses.get(id) !== "CLOSED") statuses.set(id, section);
  return statuses;
}

/**
 * The file with each thread's line under its status, in the order given. A line is written once and after that
 * only moved, so what a person adds to it or indents under it stays, as does every other line.
 */
export function renderStatusFile(saved: string, threads: readonly Thread[]): string {
  const blocks = parseBlocks(saved.trim() || OPENING);
  for (const section of ["LIVE", "CLOSED"] as const) {
    if (blocks.some((block) => block.isHeading && block.section === section)) continue;
    blocks.push({ lines: ["", `## ${section}`], section, isHeading: true, id: null });
  }
  const written = new Map(threads.map(({ id }) => [id, new Array<string>()]));
  for (const { id, lines } of blocks) {
    const known = written.get(id ?? "");
    known?.push(...lines.filter((line) => !known.includes(line)));
  }
  const listSection = (section: ThreadStatus | null): string[] =>
    threads
      .filter(({ status }) => status === section)
      .flatMap((thread) => (written.get(thread.id)?.length ? (written.get(thread.id) ?? []) : threadLine(thread)));

  const unlisted = new Set<ThreadStatus | null>(["LIVE", "CLOSED"]);
  const lines: string[] = [];
  for (const block of blocks) {
    if (written.has(block.id ?? "")) continue;
    // Blank lines that a list has left behind would otherwise pile up.
    if (block.lines[0] === "" && lines.at(-1) === "") lines.pop();
    lines.push(...block.lines);
    if (!block.isHeading || !unlisted.delete(block.section)) continue;
    const list = listSection(block.section);
    lines.push("", ...list, ...(list.length > 0 ? [""] : []));
  }
  const newline = detectLineBreak(saved);
  return (saved.startsWith("\uFEFF") ? "\uFEFF" : "") + lines.join(newline).trimEnd() + newline;
}

function threadLine({ id, name, topic, handoffs: [first] }: Thread): string {
  const readable = /[`\\\r\n]/.test(name) ? standInName(id) : name;
  return `- \`${readable}\` ${first?.from} → ${first?.to}: ${topic.replace(/[\\`*_[\]<>]/g, "\\$&")}`;
}
