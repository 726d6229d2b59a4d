import type { Language, TestSyntax } from "./language";
import { ancestors, field, ofType, type SyntaxNode } from "./tree";

export const python: Language = {
  grammars: { ".py": "python" },
  testHint: /\bdef\s+test/,
  tests: (root) => ofType(root, "function_definition").flatMap(readTest),
  commonWords: /^(self|pytest|mark|parametrize|assert[A-Z]\w*)$/,
};

function readTest(node: SyntaxNode): TestSyntax[] {
  const name = field(node, "name")?.text ?? "";
  if (!name.startsWith("test") || ancestors(node).some(({ type }) => type === "function_definition")) return [];
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const decorators = whole.children.filter(({ type }) => type === "decorator");
  if (decorators.some(({ text }) => /^@(pytest\.)?fixture\b/.test(text))) return [];
  const statements = field(node, "body")?.children.filter((statement) => !isDocstring(statement)) ?? [];
  return [{ name, node, start: whole.start, content: [...decorators, ...statements] }];
}

function isDocstring({ type, children }: SyntaxNode): boolean {
  return type === "expression_statement" && children[0]?.type === "string";
}
