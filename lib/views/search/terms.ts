import { oneLine } from "@/lib/base/words";

const EXCERPT_LENGTH = 160;
const EXCERPT_LEAD = 30;

/** Drops what nobody means to tell apart: letter case, accents, and the full-width forms of a Chinese keyboard. */
export function folded(text: string): string {
  if (/^[\t-~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** Words, or phrases in quotes. They match inside words too, since Chinese has no spaces to split at. */
export function splitQuery(query: string): string[] {
  const found = folded(query).matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g);
  return [...found].map(([word, phrase = word]) => oneLine(phrase)).filter(Boolean);
}

export function holdsAll(text: string, terms: readonly string[]): boolean {
  const haystack = folded(text);
  return terms.every((term) => (term.includes(" ") ? haystack.replace(/\s+/g, " ") : haystack).includes(term));
}

interface Piece {
  text: string;
  matches: boolean;
}

/** Cuts a line where its matches begin and end. Folding changes lengths, so each character is followed through it. */
export function highlightPieces(line: string, terms: readonly string[]): Piece[] {
  const characters = Array.from(line);
  const forms = characters.map(folded);
  const origins = forms.flatMap((form, index) => Array<number>(form.length).fill(index));
  const haystack = forms.join("");
  const matched = new Set<number>();
  for (const term of terms) {
    for (let at = haystack.indexOf(term); at >= 0; at = haystack.indexOf(term, at + term.length))
      for (const origin of origins.slice(at, at + term.length)) matched.add(origin);
  }

  const pieces: Piece[] = [];
  for (const [index, text] of characters.entries()) {
    const last = pieces.at(-1);
    const matches = forms[index] === "" ? (last?.matches ?? false) : matched.has(index);
    if (last?.matches === matches) last.text += text;
    else pieces.push({ text, matches });
  }
  return pieces;
}

/** The words around the first match in a text, on one line. Null when it holds none of the terms. */
export function findExcerpt(text: string, terms: readonly string[]): string | null {
  const paragraph = text.split(/\n\s*\n/).find((part) => terms.some((term) => holdsAll(part, [term])));
  if (paragraph === undefined) return null;
  const line = oneLine(paragraph);
  const characters = Array.from(line);
  const [first] = highlightPieces(line, terms);
  const start = first && !first.matches ? Math.max(0, Array.from(first.text).length - EXCERPT_LEAD) : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? "…" : ""}${characters.slice(start, end).join("")}${end < characters.length ? "…" : ""}`;
}
