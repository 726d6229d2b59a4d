import type { Language, TestSyntax } from "./language";
import { field, literalValue, ofType, parts, type SyntaxNode } from "./tree";

const TEST_FUNCTION = /^([xf]?it|x?test|x?specify)$/;
const MODIFIER =
  /^(only|skip|todo|each|for|concurrent|sequential|serial|fail(s|ing)?|fixme|skipIf|runIf|effect|live|scoped|prop)$/;
const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];

/** With TypeScript and JSX. */
export const javascript: Language = {
  grammars: {
    ".js": "tsx",
    ".jsx": "tsx",
    ".mjs": "tsx",
    ".cjs": "tsx",
    ".tsx": "tsx",
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
  },
  testHint: /(?<![\w.])([xf]?it|x?test|x?specify|(t|Deno)\.test)(\.\w+)*\s*[(`<]/,
  tests: (root) => ofType(root, "call_expression").flatMap(readTest),
  commonWords: /^(expect|assert|t|is|ok|not|to|be|done|to[A-Z]\w*|(deep|strict|deepStrict)?[eE]qual)$/,
  inlineTests: {
    hint: /import\.meta\.vitest/,
    find: (root) =>
      root.children
        .filter((node) => node.type === "if_statement" && !field(node, "alternative"))
        .filter((node) => parts(field(node, "condition"))[0]?.text === "import.meta.vitest")
        .map((node) => [node]),
  },
};

function readTest(call: SyntaxNode): TestSyntax[] {
  const { names, tables } = readCallee(field(call, "function"));
  const [first = "", ...modifiers] = names[0] === "t" || names[0] === "Deno" ? names.slice(1) : names;
  if (call.field === "function" || !TEST_FUNCTION.test(first) || !modifiers.every((name) => MODIFIER.test(name))) {
    return [];
  }
  const [title, ...rest] = parts(field(call, "arguments"));
  const isTitled = title?.type === "string" || title?.type === "template_string";
  const isTest = isTitled ? rest.length > 0 || modifiers.length > 0 : rest.some(({ type }) => FUNCTIONS.includes(type));
  if (!isTest) return [];
  const written = literalValue(title)?.replaceAll(/\\(["'`\\])/g, "$1");
  const isComputed =
    tables.length > 0 && modifiers.some((name) => name === "each" || name === "for") && /[%$]/.test(written ?? "");
  return [
    { name: isComputed ? null : (written ?? null), node: call, start: call.start, content: [...tables, ...rest] },
  ];
}

/** `test.each(table)` has the names `test` and `each`, and one table. */
function readCallee(callee: SyntaxNode | undefined): { names: string[]; tables: SyntaxNode[] } {
  const [names, tables]: [string[], SyntaxNode[]] = [[], []];
  let node = callee;
  while (node?.type === "member_expression" || node?.type === "call_expression") {
    const [property, table] = [field(node, "property"), field(node, "arguments")];
    if (property) names.unshift(property.text);
    if (table) tables.unshift(table);
    node = field(node, "object") ?? field(node, "function");
  }
  return { names: [node?.text ?? "", ...names], tables };
}
