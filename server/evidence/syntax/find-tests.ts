import type { TestDefinition } from "@/lib/evidence/proof/changed-file";
import { findLanguage, parseSource } from "./parse";
import { ancestors, descendants, field, isName, literalValue, ofType, parts, type SyntaxNode } from "./languages/tree";

/** Every test that a file writes, skipped or not, but for those that cannot be parsed. */
export async function findTests(path: string, text: string): Promise<TestDefinition[]> {
  const language = findLanguage(path);
  const root = language?.testHint.test(text) ? await parseSource(path, text) : undefined;
  if (!language || !root) return [];
  return language
    .tests(root)
    .filter(({ node }) => ofType(node, "ERROR").length === 0)
    .map(({ name, node, start, content }) => {
      const words = new Set(content.flatMap(descendants).flatMap(wordOf));
      return {
        name,
        suites: ancestors(node).flatMap((each) => titleOf(each) ?? []),
        line: node.line,
        text: text.slice(start, node.end),
        words: [...words].filter((word) => word !== name && !language.commonWords.test(word)),
      };
    });
}

function titleOf(node: SyntaxNode): string | undefined {
  return field(node, "name")?.text ?? literalValue(parts(field(node, "arguments"))[0]);
}

function wordOf(node: SyntaxNode): string[] {
  // A name of one letter is in any text.
  const word = isName(node) && node.text.length > 1 ? node.text : literalValue(node);
  return word ? [word] : [];
}
