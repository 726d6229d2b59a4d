import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Parser, TreeCursor } from "web-tree-sitter";
import type { Language, WasmName } from "./languages/language";
import { go } from "./languages/go";
import { javascript } from "./languages/javascript";
import { python } from "./languages/python";
import { rust } from "./languages/rust";
import type { SyntaxNode } from "./languages/tree";
import WASM_FILES from "./languages/wasm-files.json";

/** Set by the build, which copies the files beside the program. */
declare const WASM_FOLDER: string | undefined;

const LANGUAGES = [javascript, python, go, rust];

/** The same text is asked for by several steps of one proof. A tree takes far more memory than its text. */
const MAX_KEPT_TEXT = 500_000;

const recent = new Map<string, SyntaxNode>();
const parsers = new Map<WasmName, Promise<Parser>>();
let runtime: Promise<void> | undefined;

export function findLanguage(file: string): Language | undefined {
  return LANGUAGES.find(({ grammars }) => path.extname(file) in grammars);
}

/** Undefined for an unknown language. What cannot be read becomes an `ERROR` node, and the rest is still there. */
export async function parseSource(file: string, text: string): Promise<SyntaxNode | undefined> {
  const grammar = findLanguage(file)?.grammars[path.extname(file)];
  if (!grammar) return undefined;
  const key = `${grammar} ${text}`;
  const root = recent.get(key) ?? (await parseWith(grammar, text));
  recent.delete(key);
  if (root) recent.set(key, root);
  let size = 0;
  for (const kept of [...recent.keys()].toReversed()) {
    size += kept.length;
    if (size > MAX_KEPT_TEXT) recent.delete(kept);
  }
  return root;
}

async function parseWith(grammar: WasmName, text: string): Promise<SyntaxNode | undefined> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return copyTree(cursor, text);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

async function loadParser(grammar: WasmName): Promise<Parser> {
  const treeSitter = await import("web-tree-sitter");
  await (runtime ??= treeSitter.Parser.init({ wasmBinary: readWasm("runtime") }));
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(readWasm(grammar)));
}

function readWasm(name: WasmName): Buffer {
  return fs.readFileSync(
    typeof WASM_FOLDER === "string"
      ? new URL(`${WASM_FOLDER}/${name}.wasm`, import.meta.url)
      : createRequire(import.meta.url).resolve(WASM_FILES[name]),
  );
}

/** Plain objects are quicker to search than the parser's own, and need no freeing. */
function copyTree(cursor: TreeCursor, source: string): SyntaxNode {
  let [line, lineEnd] = [1, source.indexOf("\n")];
  const copy = (parent: SyntaxNode | null): SyntaxNode => {
    const { startIndex: start, endIndex: end, currentFieldName: field } = cursor;
    // Nodes come in the order of the text, and counting lines is quicker than asking for them.
    for (; lineEnd !== -1 && lineEnd < start; line++) lineEnd = source.indexOf("\n", lineEnd + 1);
    const type = start === end && cursor.nodeIsMissing ? "ERROR" : cursor.nodeType;
    const node = { type, field, start, end, line, text: source.slice(start, end), parent, children: [] };
    if (field || cursor.nodeIsNamed || type === "ERROR") parent?.children.push(node);
    return node;
  };
  let node = copy(null);
  for (;;) {
    if (cursor.gotoFirstChild()) {
      node = copy(node);
      continue;
    }
    while (node.parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      node = node.parent;
    }
    if (!node.parent) return node;
    node = copy(node.parent);
  }
}
