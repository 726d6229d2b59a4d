import type { ProofFinding } from "@/lib/evidence/change/proof";
import { isTestFile } from "@/lib/evidence/change/roles";
import type { Language } from "./languages/language";
import { descendants, type SyntaxNode } from "./languages/tree";
import { findLanguage, parseSource } from "./parse";

/** One version of a file, parsed. */
export interface SourceFile {
  path: string;
  language: Language;
  lines: string[];
  nodes: SyntaxNode[];
  isTestCode: (node: SyntaxNode) => boolean;
}

/** Code that a rule points at. */
export interface Suspect {
  kind: Extract<ProofFinding["kind"], "check_evaded" | "unfinished" | "worth_a_look">;
  message: string;
  node: SyntaxNode;
}

export async function readSourceFile(
  path: string,
  text: string,
  isTest = isTestFile(path),
): Promise<SourceFile | undefined> {
  const [language, root] = [findLanguage(path), await parseSource(path, text)];
  if (!language || !root) return undefined;
  const inline = language.inlineTests?.hint.test(text) ? language.inlineTests.find(root).flat() : [];
  return {
    path,
    language,
    lines: text.split("\n"),
    nodes: descendants(root),
    isTestCode: (node) => isTest || inline.some(({ start, end }) => start <= node.start && node.end <= end),
  };
}
