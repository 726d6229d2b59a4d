export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more" */
export function listed(items: readonly string[], most = 3, total = items.length): string {
  const shown = items.slice(0, most).join(", ");
  return total > most ? `${shown} and ${total - most} more` : shown;
}

/** Marks a path, hash or command in a sentence. The page sets it in monospace. */
export function code(text: string): string {
  return `\`${text.replaceAll("`", "'")}\``;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1000).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function shortHash(hash: string): string {
  return hash.slice(0, 7);
}

/** The cut drops half a surrogate pair, which a UTF-8 file would not give back as it was. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** One word of a POSIX shell line, for commands that a person will paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
