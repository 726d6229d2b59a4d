import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { detectLineBreak } from "@/lib/base/blocks";

// Edits of JSON with comments. The parser's own editor reformats and drops what lies next to an edit;
// here a removal takes out exactly what the addition put in.

export function valueAt(text: string, path: JSONPath): unknown {
  const node = findNodeAtLocation(parseJsonTree(text), path);
  return node && getNodeValue(node);
}

/** Creates the parents that are missing. A last step of -1 appends to a list. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const tree = parseJsonTree(text);
  const known = findNodeAtLocation(tree, path);
  if (known) {
    if (JSON.stringify(getNodeValue(known)) === JSON.stringify(value)) return text;
    return (
      text.slice(0, known.offset) + printed(value, text, indentAt(text, known.offset)) + text.slice(endOffset(known))
    );
  }
  const [above, step = -1] = [path.slice(0, -1), path.at(-1)];
  const parent = findNodeAtLocation(tree, above);
  const isList = typeof step === "number";
  if (!parent) return withValue(text, above, isList ? [value] : { [step]: value });
  if (parent.type !== (isList ? "array" : "object"))
    throw new Error(`${above.join(".") || "it"} is not ${isList ? "a list" : "an object"}`);
  return appended(text, parent, isList ? "" : `${JSON.stringify(step)}: `, value);
}

/** Also takes out the parents that this leaves with nothing in them. */
export function withoutValue(text: string, path: JSONPath): string {
  const value = findNodeAtLocation(parseJsonTree(text), path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node?.parent) return text;
  const { offset, children = [] } = node.parent;
  if (
    children.length === 1 &&
    /^.\s*.$/.test(text.slice(offset, node.offset) + text.slice(endOffset(node), endOffset(node.parent)))
  ) {
    if (path.length > 1) return withoutValue(text, path.slice(0, -1));
    return text.slice(0, offset + 1) + text.slice(endOffset(node.parent) - 1);
  }
  const beforeComma = node === children.at(-1) ? children.at(-2) : node;
  const comma = beforeComma ? nextToken(text, endOffset(beforeComma)) : -1;
  const cut = (from: number, to: number): string =>
    comma >= from && comma < to ? text.slice(from, comma) + text.slice(comma + 1, to) : text.slice(from, to);
  const [head, tail] = [cut(0, node.offset), cut(endOffset(node), text.length)];
  // The line break before it stays unless another follows, since it may be what ends a comment.
  return head.replace(/^\r?\n/.test(tail) ? /\s+$/ : /[ \t]+$/, "") + tail;
}

function appended(text: string, parent: Node, key: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const close = endOffset(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const head = last ? `${text.slice(0, endOffset(last))},${text.slice(endOffset(last), at)}` : text.slice(0, at);
  const isOneLine = !text.slice(at, close).includes("\n");
  if (last && isOneLine) return `${head} ${key}${JSON.stringify(value)}${text.slice(at)}`;
  const outer = indentAt(text, parent.offset);
  const indent = outer + indentUnit(text);
  const entry = `${detectLineBreak(text)}${indent}${key}${printed(value, text, indent)}`;
  return head + entry + (isOneLine ? detectLineBreak(text) + outer + text.slice(close) : text.slice(at));
}

function parseJsonTree(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors);
  const [{ error, offset } = { error: null, offset: 0 }] = errors;
  if (tree && error === null) return tree;
  const fault = error === null ? "no value" : printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
  throw new Error(`line ${text.slice(0, offset).split("\n").length} is not JSON (${fault.toLowerCase()})`);
}

function nextToken(text: string, from: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return scanner.getTokenOffset();
}

function printed(value: unknown, text: string, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", detectLineBreak(text) + indent);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

function endOffset({ offset, length }: Node): number {
  return offset + length;
}
