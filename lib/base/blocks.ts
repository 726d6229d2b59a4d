export function detectLineBreak(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds lines at the end, after a blank line. A file that ended without a line break still does. */
export function withBlock(text: string, block: string): string {
  const end = detectLineBreak(text);
  const lines = block.replaceAll("\n", end);
  if (text === "") return lines + end;
  return text.endsWith("\n") ? text + end + lines + end : text + end + end + lines;
}

/** Takes out the lines between two offsets, with the blank line that was put before them. */
export function withoutBlock(text: string, from: number, to: number): string {
  const [head, tail] = [text.slice(0, from), text.slice(to)];
  if (head === "") return tail.replace(/^(\r?\n){1,2}/, "");
  return head.replace(/(\r?\n){1,2}$/, "") + tail;
}
