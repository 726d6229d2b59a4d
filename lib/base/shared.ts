const MAX_WORDS = 1000;
const words = new Map<string, string>();

/** The one copy of a word that thousands of files repeat, such as a stage or a seat. */
export function shared<Word extends string | null>(word: Word): Word {
  if (word === null) return word;
  const known = words.get(word);
  if (known === undefined && words.size < MAX_WORDS) words.set(word, word);
  return (known ?? word) as Word;
}
