import type { Language, TestSyntax } from "./language";
import { field, type SyntaxNode } from "./tree";

export const go: Language = {
  grammars: { ".go": "go" },
  testHint: /\bfunc\s+(\(.*\)\s*)?(Test|Fuzz|Example)/,
  tests: (root) => root.children.flatMap(readTest),
  commonWords: /^(t|T|testing|err|got|want|assert|require|Run|Equal|(Error|Fatal|Log)f?)$/,
};

function readTest(node: SyntaxNode): TestSyntax[] {
  const [name, body] = [field(node, "name")?.text ?? "", field(node, "body")];
  if (!body || name === "TestMain" || !/^(Test|Fuzz|Example)(?!\p{Ll})/u.test(name)) return [];
  // An example and a method of a testify suite take nothing.
  const takesNothing = name.startsWith("Example") || node.type === "method_declaration";
  const parameters = field(node, "parameters")?.text ?? "";
  const isTest = takesNothing ? parameters === "()" && !field(node, "result") : /[*.][TF]\s*\)$/.test(parameters);
  return isTest ? [{ name, node, start: node.start, content: [body] }] : [];
}
