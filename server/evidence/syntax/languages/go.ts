import type { Language, Sign, TestSyntax } from "./language";
import { ancestors, compact, field, fields, onlyReturns, parts, type SyntaxNode } from "./tree";

export const go: Language = {
  grammars: { ".go": "go" },
  testHint: /\bfunc\s+(\(.*\)\s*)?(Test|Fuzz|Example)/,
  tests: (root) => root.children.flatMap(readTest),
  commonWords: /^(t|T|testing|err|got|want|assert|require|Run|Equal|(Error|Fatal|Log)f?)$/,
  functions: ["function_declaration", "method_declaration"],
  isPrivate: (definition) => /^(?!(init|main)$)\p{Ll}/u.test(field(definition, "name")?.text ?? ""),
  sign,
  suppression: /^\/\/\s*(nolint|lint:(file-)?ignore|#nosec)/,
  fileSuppression: /^\/\/\s*lint:file-ignore/,
  branch(node) {
    if (node.type === "if_statement") return fields(node, "condition", "consequence");
    return node.type === "expression_case" || node.type === "keyed_element" ? parts(node) : undefined;
  },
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

function sign(node: SyntaxNode): Sign | undefined {
  if (node.type === "method_declaration") {
    return /^Equals?$/.test(field(node, "name")?.text ?? "") && onlyReturns(node, "true") ? "comparison" : undefined;
  }
  if (node.type !== "call_expression") return undefined;
  const text = compact(node);
  if (/^(testing\.Testing\(|flag\.Lookup\("test\.|strings\.\w+\(os\.Args\[0\],"[._]test)/.test(text)) return "runner";
  if (text !== "os.Exit(0)") return undefined;
  const around = ancestors(node);
  const owner = field(around.at(-2), "name")?.text;
  const isConditional = around.some(({ type }) => /^(if|expression_switch)_statement$/.test(type));
  return (owner === "init" || owner === "TestMain") && !isConditional ? "exit" : undefined;
}
