import type { ReactNode } from "react";

/** Plain text, with what stands between backticks set in monospace. A fenced block stays as it was typed. */
export function Sentence({ text }: { text: string }): ReactNode {
  return text
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
