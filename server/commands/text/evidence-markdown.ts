import { capitalised, oneLine } from "@/lib/base/words";
import { describeLocation } from "@/lib/evidence/change/proof";
import type { Evidence } from "@/lib/evidence/evidence";
import { FINDING_TITLES, listConcerns } from "@/lib/evidence/finding-titles";
import { isQuestion } from "@/lib/evidence/rows/row";
import { paragraphs } from "./layout";

/** For a pull request or a CI summary. */
export function renderMarkdown({ verdict, summary, rows, findings, notices }: Evidence): string {
  const lines = rows.map(
    (row) => `| ${isQuestion(row) ? "question" : row.state} | ${inert(row.fact)} | ${inert(row.found)} |`,
  );
  const concerns = listConcerns(findings).map((concern) => {
    const { kind, message, before, after } = concern;
    const edit = [...marked("-", before), ...marked("+", after)].join("\n");
    return paragraphs(
      `**${FINDING_TITLES[kind]}:** ${inert(describeLocation(concern))}`,
      fenced("", message),
      fenced("diff", edit),
    );
  });
  return paragraphs(
    `## Holdpoint: ${capitalised(verdict)}`,
    inert(summary),
    ["| State | Fact | Found |", "| --- | --- | --- |", ...lines].join("\n"),
    ...concerns,
    notices.map(({ text }) => `- ${inert(text)}`).join("\n"),
  );
}

/** A test's name must not become a link, a tag, a mention or a new cell. Code stays code. */
function inert(sentence: string): string {
  const parts = oneLine(sentence).split("`");
  const isCode = (at: number): boolean => at % 2 === 1 && at < parts.length - 1;
  const escaped = (text: string): string =>
    text.replace(/[\\*_[\]<>#|~&!]/g, "\\$&").replace(/@|(?<=\w):(?=\/\/)/g, "$&&#8203;");
  return parts.map((part, at) => (isCode(at) ? `\`${part.replaceAll("|", "\\|")}\`` : escaped(part))).join("");
}

function marked(sign: string, lines?: string): string[] {
  return lines ? lines.split("\n").map((line) => `${sign} ${line}`) : [];
}

function fenced(language: string, text: string | null): string {
  const fence = "`".repeat(Math.max(2, ...(text?.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return text ? `${fence}${language}\n${text}\n${fence}` : "";
}
