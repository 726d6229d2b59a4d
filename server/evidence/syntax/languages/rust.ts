import type { Language, TestSyntax } from "./language";
import { field, isComment, ofType, type SyntaxNode } from "./tree";

const TEST_ATTRIBUTE = /^#\[(\w+::)*(test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\b/;
const ONLY_IN_TESTS = /^#\[cfg\((test|all\((.*,)?test(,.*)?\))\)\]$/;

export const rust: Language = {
  grammars: { ".rs": "rust" },
  testHint: /#\s*\[[^\]]*(test|quickcheck)/,
  tests: (root) => ofType(root, "function_item").flatMap(readTest),
  commonWords: /^(assert(_eq|_ne)?|unwrap|test|let|mut)$/,
  inlineTests: { hint: /#\s*\[[^\]]*(test|quickcheck)/, find: findTestItems },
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

function compact({ text }: SyntaxNode): string {
  return text.replaceAll(/\s/g, "");
}
