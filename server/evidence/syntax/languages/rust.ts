import type { Language, Sign, TestSyntax } from "./language";
import { ancestors, compact, field, fields, isComment, ofType, onlyReturns, type SyntaxNode } from "./tree";

const TEST_ATTRIBUTE = /^#\[(\w+::)*(test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\b/;
const ONLY_IN_TESTS = /^#\[cfg\((test|all\((.*,)?test(,.*)?\))\)\]$/;

export const rust: Language = {
  grammars: { ".rs": "rust" },
  testHint: /#\s*\[[^\]]*(test|quickcheck)/,
  tests: (root) => ofType(root, "function_item").flatMap(readTest),
  commonWords: /^(assert(_eq|_ne)?|unwrap|test|let|mut)$/,
  inlineTests: { hint: /#\s*\[[^\]]*(test|quickcheck)/, find: findTestItems },
  functions: ["function_item"],
  isPrivate: ({ children }) => !children.some(({ text }) => text === "pub"),
  sign,
  suppression: /^#!?\[\s*(allow|expect)\s*\(/,
  fileSuppression: /^#!/,
  branch(node) {
    if (node.type === "if_expression") return fields(node, "condition", "consequence");
    return node.type === "match_arm" ? fields(node, "pattern", "value") : undefined;
  },
};

function readTest(node: SyntaxNode): TestSyntax[] {
  const attributes = listPreamble(node).filter((each) => !isComment(each));
  if (!attributes.some((attribute) => TEST_ATTRIBUTE.test(compact(attribute)))) return [];
  const content = [...attributes, ...node.children.filter((child) => child.field === "body")];
  return [{ name: field(node, "name")?.text ?? null, node, start: (attributes[0] ?? node).start, content }];
}

/** Items only. A statement or a field under `#[cfg(test)]` changes how the source behaves. */
function findTestItems(container: SyntaxNode): SyntaxNode[][] {
  return container.children.flatMap((item) => {
    if (isPreamble(item)) return [];
    const preamble = listPreamble(item);
    const isTest = preamble.map(compact).some((text) => TEST_ATTRIBUTE.test(text) || ONLY_IN_TESTS.test(text));
    if (isTest) return [[...preamble, item]];
    const body = field(item, "body");
    return body?.type === "declaration_list" ? findTestItems(body) : [];
  });
}

/** The attributes and comments before an item, which the grammar makes its siblings. */
function listPreamble(item: SyntaxNode): SyntaxNode[] {
  const siblings = item.parent?.children ?? [];
  const before = siblings.slice(0, siblings.indexOf(item));
  return before.slice(before.findLastIndex((node) => !isPreamble(node)) + 1);
}

function isPreamble(node: SyntaxNode): boolean {
  return node.type === "attribute_item" || (isComment(node) && !field(node, "inner"));
}

function sign(node: SyntaxNode): Sign | undefined {
  switch (node.type) {
    case "macro_invocation":
      if (field(node, "macro")?.text === "todo") return "stub";
      return /^cfg!\((test|not\(test\))\)$/.test(compact(node)) ? "runner" : undefined;
    case "attribute_item": {
      const isInFunction = node.parent?.type === "block";
      return compact(node) === "#[cfg(not(test))]" || (isInFunction && compact(node) === "#[cfg(test)]")
        ? "runner"
        : undefined;
    }
    case "function_item":
      return field(node, "name")?.text === "eq" && onlyReturns(node, "true") ? "comparison" : undefined;
    case "macro_definition":
      return /^assert(_eq|_ne)?$/.test(field(node, "name")?.text ?? "") ? "assertion" : undefined;
    case "call_expression": {
      const isExit = /^(std::)?process::exit\(0\)$/.test(compact(node));
      return isExit && ancestors(node).some((each) => each.type === "function_item" && readTest(each).length > 0)
        ? "exit"
        : undefined;
    }
    default:
      return undefined;
  }
}
