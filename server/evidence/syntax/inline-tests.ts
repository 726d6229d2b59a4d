import { findLanguage, parseSource } from "./parse";
import { sourceChange, type Split, testChange } from "./split";
import { ancestors, descendants, field, type SyntaxNode } from "./languages/tree";

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Test code inside a source file. */
interface Block extends Edit {
  /** The modules or `impl` blocks around it. */
  scope: string;
  name: string;
}

interface Version {
  text: string;
  root: SyntaxNode;
  blocks: Block[];
}

export async function splitInlineTests(path: string, before: string, after: string): Promise<Split> {
  const inlineTests = findLanguage(path)?.inlineTests;
  if (!inlineTests?.hint.test(before + after)) return sourceChange(before, after);
  const read = async (text: string): Promise<Version | undefined> => {
    const root = await parseSource(path, text);
    return root && { text, root, blocks: inlineTests.find(root).flatMap((nodes) => toBlock(nodes, text)) };
  };
  const [old, now] = [await read(before), await read(after)];
  if (!old || !now || testsOf(old) === testsOf(now)) return sourceChange(before, after);
  if (sourceOf(old) === sourceOf(now)) return testChange(before, after);
  return {
    changesTests: true,
    changesSource: true,
    newSourceOldTests: withTests(now, old.blocks),
    oldSourceNewTests: withTests(old, now.blocks),
  };
}

function toBlock(nodes: SyntaxNode[], text: string): Block[] {
  const [first, item] = [nodes[0], nodes.at(-1)];
  if (!first || !item?.parent) return [];
  const [{ start }, { end }] = [first, item];
  const name = field(item, "name")?.text ?? item.text.split("\n", 1).join("");
  return [{ start, end, text: text.slice(start, end), scope: scopeOf(item.parent), name }];
}

function scopeOf(body: SyntaxNode): string {
  const owners = ancestors(body).filter((node) => field(node, "body"));
  return owners.map((node) => ["name", "trait", "type"].map((name) => field(node, name)?.text).join(" ")).join("/");
}

function testsOf({ blocks }: Version): string {
  return blocks.map(({ text }) => text).join("\n");
}

function sourceOf(version: Version): string {
  return withTests(version, []).replaceAll(/\s*\n/g, "\n").trim();
}

/** Each block takes the place of its namesake, or else goes last in its scope. Without that scope it is left out. */
function withTests({ text, root, blocks }: Version, others: readonly Block[]): string {
  const unplaced = new Set(others);
  const edits = blocks.map(({ start, end, scope, name }): Edit => {
    const namesake = [...unplaced].find((other) => other.scope === scope && other.name === name);
    if (namesake) unplaced.delete(namesake);
    return { start, end, text: namesake?.text ?? "" };
  });
  const isSource = (node: SyntaxNode): boolean =>
    !blocks.some(({ start, end }) => start <= node.start && node.end <= end);
  const bodies = descendants(root).filter((node) => node.field === "body" && isSource(node));
  for (const block of unplaced) {
    const body = bodies.find((node) => scopeOf(node) === block.scope);
    const at = block.scope === "" ? text.length : body && body.end - "}".length;
    if (at !== undefined) edits.push({ start: at, end: at, text: `\n${block.text}\n` });
  }
  const lastFirst = edits.toSorted((a, b) => a.start - b.start).toReversed();
  return lastFirst.reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
