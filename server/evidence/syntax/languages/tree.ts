/** A node of a syntax tree. Of punctuation and keywords, only operators are kept. */
export interface SyntaxNode {
  type: string;
  /** What it is to its parent, such as `name` or `body`. */
  field: string | null;
  start: number;
  end: number;
  line: number;
  text: string;
  parent: SyntaxNode | null;
  children: SyntaxNode[];
}

export function field(node: SyntaxNode | null | undefined, name: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.field === name);
}

/** In the order of the text, starting with the node itself. */
export function descendants(node: SyntaxNode | undefined): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const waiting = node ? [node] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    found.push(next);
    for (const child of next.children.toReversed()) waiting.push(child);
  }
  return found;
}

export function ofType(node: SyntaxNode | undefined, ...types: string[]): SyntaxNode[] {
  return descendants(node).filter(({ type }) => types.includes(type));
}

/** The nearest first. */
export function ancestors(node: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let next = node.parent; next; next = next.parent) found.push(next);
  return found;
}

export function isComment({ type }: SyntaxNode): boolean {
  return type.endsWith("comment");
}

/** The children that are not comments. */
export function parts(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter((child) => !isComment(child)) ?? [];
}

const STRINGS = new Set([
  "string",
  "template_string",
  "string_literal",
  "raw_string_literal",
  "interpreted_string_literal",
]);
const SCALARS = /^(number|integer|float|(int|integer|float|char|rune|boolean)_literal|true|false)$/;

/** A string without its quotes, a number or a boolean, as it is written. Undefined for anything computed. */
export function literalValue(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (SCALARS.test(node.type)) return node.text;
  if (!STRINGS.has(node.type)) return undefined;
  const inside = node.children.filter(({ type }) => type !== "string_start" && type !== "string_end");
  if (inside.some(({ type }) => type === "template_substitution" || type === "interpolation")) return undefined;
  return inside.map(({ text }) => text).join("");
}

export function isName({ type, children }: SyntaxNode): boolean {
  return type.includes("identifier") && children.length === 0;
}

export function fields(node: SyntaxNode, ...names: string[]): (SyntaxNode | undefined)[] {
  return names.map((name) => field(node, name));
}

/** Without spaces, and with one kind of quote. */
export function compact(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll(/\s/g, "").replaceAll("'", '"') ?? "";
}

/** What a body does, without comments and docstrings. A body that is one expression gives that. */
export function statements(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  if (!/block$|^statement_list$/.test(body.type)) return [body];
  return parts(body)
    .flatMap(statements)
    .filter(({ type, children }) => type !== "expression_statement" || children[0]?.type !== "string");
}

/** Whether all that a function does is to give this constant. */
export function onlyReturns(definition: SyntaxNode | undefined, constant: string): boolean {
  const [first] = statements(field(definition, "body"));
  return compact(first).replaceAll(/^return|;$/g, "") === constant;
}
