import { distance } from "fastest-levenshtein";

/** The known word that was most likely meant, if any is close. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const allowed = typed.length > 5 ? 2 : 1;
  return [...known]
    .map((word) => ({ word, slips: slipsBetween(typed.toLowerCase(), word.toLowerCase()) }))
    .filter(({ word, slips }) => word !== typed && slips <= allowed)
    .sort((a, b) => a.slips - b.slips)[0]?.word;
}

/** A sentence to add to a refusal, with the space before it, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const word = nearest(typed, known);
  return word ? ` Did you mean ${word}?` : "";
}

/** Two swapped letters are one slip, and so is stopping short. */
function slipsBetween(typed: string, word: string): number {
  const edits = distance(typed, word);
  const letters = (text: string): string => text.split("").sort().join("");
  const isSwap = edits === 2 && letters(typed) === letters(word);
  return isSwap || (edits > 1 && typed.length > 2 && word.startsWith(typed)) ? 1 : edits;
}
