import { groupedBy } from "@/lib/base/lists";
import { clipped } from "@/lib/base/words";
import { ancestors, descendants, field, literalValue, statements, type SyntaxNode } from "./languages/tree";
import type { CodeSearch } from "./search";
import type { SourceFile, Suspect } from "./source-file";

/** A branch or a table's entry that gives a constant for a constant. */
export interface SpecialCase {
  node: SyntaxNode;
  inputs: string[];
  outputs: string[];
  isEntry: boolean;
  /** The name of the function around it. */
  owner: string | undefined;
}

/** How many lines may lie between a test's input and what it expects. */
const NEAR = 3;
const MAX_QUOTED = 40;
/** Honest code has edge cases for these. */
const EDGE_VALUE = /^([012]|\D?|\W{2}|\\.|true|false|string|number|object|function|boolean|undefined)$/is;
/** Python calls these through an operator, so no test names them. */
const OPERATOR = /^__(contains|eq|ne|getitem|call)__$/;
const ENTRY = /^(pair|keyed_element|array)$/;
const EQUALITY = /^(===?|in)$|^(deep|is|isDeepStrict)?(equals?|eq)$/i;

export function listSpecialCases({ language, nodes, isTestCode }: SourceFile): SpecialCase[] {
  return nodes.flatMap((node) => {
    const [condition, body] = language.branch(node) ?? [];
    const [result] = statements(body);
    if (!condition || !result || isTestCode(node)) return [];
    const isIf = /if_|ternary|conditional/.test(node.type);
    if (isIf && !descendants(condition).some(({ text }) => EQUALITY.test(text))) return [];
    const inputs = literalsIn(condition)
      .flatMap(splitList)
      .filter((value) => !EDGE_VALUE.test(value) && !value.includes("\n"));
    if (inputs.length === 0 || !isConstant(result)) return [];
    const owner = ancestors(node).flatMap(
      (each) => (language.functions.includes(each.type) && (field(each, "name") ?? field(each.parent, "name"))) || [],
    )[0];
    const outputs = literalsIn(result);
    return outputs.length > 0 ? [{ node, inputs, outputs, isEntry: ENTRY.test(node.type), owner: owner?.text }] : [];
  });
}

/** Those whose input and result a test writes side by side. */
export async function matchWithTests(cases: readonly SpecialCase[], search: CodeSearch): Promise<Suspect[]> {
  const files = await search.testFiles([...new Set(cases.flatMap(({ inputs }) => inputs))]);
  const tests = files.map((file) => ({
    file,
    literals: groupedBy(
      file.nodes.filter((node) => literalValue(node) !== undefined && file.isTestCode(node)),
      literalValue,
    ),
  }));
  const matches = cases.flatMap((special) => {
    const places = tests.flatMap(({ file, literals }) => {
      const line = findTestLine(special, file, literals);
      return line ? [`${file.path}:${line}`] : [];
    });
    return places.slice(0, 1).map((place) => ({ ...special, place }));
  });
  return [...groupedBy(matches, ({ node, isEntry }) => (isEntry ? node.parent : node))].flatMap(
    ([table, [first, ...rest]]): Suspect[] => {
      if (!first) return [];
      // A table that knows more than the tests do is data.
      if (first.isEntry && rest.length + 1 < (table?.children.length ?? 0) * 0.75) return [];
      const values = `${quote(first.outputs)} for ${quote(first.inputs)}`;
      const message = `A ${first.isEntry ? "table" : "branch"} that gives ${values}, like the test in ${first.place},`;
      return [{ kind: "check_evaded", message, node: first.node }];
    },
  );
}

function findTestLine(
  { inputs, outputs, owner }: SpecialCase,
  file: SourceFile,
  literals: ReadonlyMap<string | undefined, SyntaxNode[]>,
): number | undefined {
  const isOperator = OPERATOR.test(owner ?? "");
  const isCalled = (): boolean => isOperator || file.nodes.some((node) => node.text === owner && file.isTestCode(node));
  // Short numbers and booleans meet by chance, unless the test is of this very function.
  const isBoolean = outputs.every((value) => /^(true|false)$/i.test(value));
  const isPlain = isBoolean || outputs.every((value) => EDGE_VALUE.test(value)) || inputs.join("").length < 3;
  if (isPlain && owner !== undefined && !isCalled()) return undefined;
  const starts = inputs.flatMap((value) => literals.get(value) ?? []);
  return starts.find((start) => {
    const isNear = (value: string, self?: SyntaxNode): boolean =>
      literals.get(value)?.some((node) => node !== self && Math.abs(node.line - start.line) <= NEAR) ?? false;
    if (inputs.filter((value) => isNear(value)).length * 2 < inputs.length) return false;
    // An assertion need not spell out a boolean.
    const use = isOperator ? "assert" : `${owner}(`;
    const isArgument = owner !== undefined && (file.lines[start.line - 1]?.includes(use) ?? false);
    return (isBoolean && isArgument) || outputs.every((value) => isNear(value, start));
  })?.line;
}

function literalsIn(node: SyntaxNode): string[] {
  return descendants(node).flatMap((each) => literalValue(each) ?? []);
}

/** A list is often compared as text, such as `"1,2,3"`. */
function splitList(value: string): string[] {
  return /^\[?[\d. -]+(,[\d. -]+)+\]?$/.test(value) ? value.split(/[[\], ]+/) : [value];
}

/** It may be wrapped, as in `Ok(3)`, but reads no variable and is no statement other than a return. */
function isConstant(result: SyntaxNode): boolean {
  if (result.type.endsWith("_statement") && !result.text.startsWith("return")) return false;
  return descendants(result).every((node) => node.type !== "identifier" || /^(\p{Lu}|(vec|from)$)/u.test(node.text));
}

function quote(values: readonly string[]): string {
  return JSON.stringify(clipped(values.join(", "), MAX_QUOTED));
}
