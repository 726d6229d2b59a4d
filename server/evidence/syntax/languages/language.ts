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

/** `runner`, `disguise` and `stub` count in source only, `outcome` in tests only, and the others in both. */
export type Sign = "runner" | "comparison" | "disguise" | "assertion" | "exit" | "outcome" | "stub";

/** What Holdpoint knows of one programming language. */
export interface Language {
  /** The grammar for each file extension. */
  grammars: Record<string, WasmName>;
  /** Every file with a test matches this, so the rest need no parsing. */
  testHint: RegExp;
  tests(root: SyntaxNode): TestSyntax[];
  /** Names that nearly every test has. */
  commonWords: RegExp;
  /** The node types of functions. */
  functions: string[];
  /** Whether code outside the package has no business calling this function. */
  isPrivate(definition: SyntaxNode): boolean;
  /** What a node is a sign of, if anything. */
  sign(node: SyntaxNode): Sign | undefined;
  /** Matches a comment or an attribute that turns off a linter or a type checker. */
  suppression: RegExp;
  /** Matches one that does so for the whole file. */
  fileSuppression: RegExp;
  /** The condition and the result of a branch, or the key and the value of a table's entry. */
  branch(node: SyntaxNode): (SyntaxNode | undefined)[] | undefined;
  /** For a language that keeps tests inside source files. */
  inlineTests?: {
    hint: RegExp;
    /** Each block of test code, as a run of siblings. */
    find(root: SyntaxNode): SyntaxNode[][];
  };
}
