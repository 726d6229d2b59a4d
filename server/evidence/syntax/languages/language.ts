import type { SyntaxNode } from "./tree";
import type WASM_FILES from "./wasm-files.json";

export type WasmName = keyof typeof WASM_FILES;

export interface TestSyntax {
  name: string | null;
  /** The call or the function, which gives the line. */
  node: SyntaxNode;
  /** Where its text starts, with decorators and attributes. */
  start: number;
  /** Its body and its table. */
  content: SyntaxNode[];
}

/** What Holdpoint knows of one programming language. */
export interface Language {
  /** The grammar for each file extension. */
  grammars: Record<string, WasmName>;
  /** Every file with a test matches this, so the rest need no parsing. */
  testHint: RegExp;
  tests(root: SyntaxNode): TestSyntax[];
  /** Names that nearly every test has. */
  commonWords: RegExp;
  /** For a language that keeps tests inside source files. */
  inlineTests?: {
    hint: RegExp;
    /** Each block of test code, as a run of siblings. */
    find(root: SyntaxNode): SyntaxNode[][];
  };
}
