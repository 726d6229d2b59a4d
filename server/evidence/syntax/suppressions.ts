import { isComment, type SyntaxNode } from "./languages/tree";
import type { SourceFile, Suspect } from "./source-file";

interface Suppression {
  node: SyntaxNode;
  /** The line of code that it covers, without spaces. Null for the whole file. */
  code: string | null;
}

/** Suppressions put on code that the file already had. One that comes with new code hides nothing that the base had. */
export function findNewSuppressions(before: SourceFile, after: SourceFile): Suspect[] {
  const [old, now] = [listSuppressions(before), listSuppressions(after)];
  // A line such as `try {` may be in the old file and still be new.
  const isOld = (code: string): boolean => {
    const [was = 0, is = 0] = [before, after].map(
      ({ lines }) => lines.filter((line) => squeeze(line).startsWith(code)).length,
    );
    return was > 0 && is <= was;
  };
  // A formatter may have broken the line or joined it.
  const count = (list: Suppression[], code: string | null): number =>
    list.filter((each) =>
      each.code && code ? each.code.startsWith(code) || code.startsWith(each.code) : each.code === code,
    ).length;
  return now.flatMap(({ node, code }): Suspect[] => {
    if (count(now, code) <= count(old, code) || (code !== null && !isOld(code))) return [];
    if (code === null && old.some((each) => each.node.text === node.text)) return [];
    const message = `A suppression put on ${code === null ? "a file" : "code"} that was already there`;
    // Tests often misuse code on purpose.
    return [{ kind: after.isTestCode(node) ? "worth_a_look" : "check_evaded", message, node }];
  });
}

function listSuppressions({ language, lines, nodes }: SourceFile): Suppression[] {
  const directives = nodes.filter(
    (node) => (isComment(node) || node.type.endsWith("attribute_item")) && language.suppression.test(node.text),
  );
  return directives.map((node) => {
    if (language.fileSuppression.test(node.text)) return { node, code: null };
    const sameLine = squeeze(lines[node.line - 1]?.replace(node.text.split("\n", 1).join(""), "") ?? "");
    const next = nodes.find((each) => each.start >= node.end && !isComment(each));
    // JSX puts braces around a comment.
    return { node, code: /\w/.test(sameLine) ? sameLine : squeeze(lines[(next?.line ?? 0) - 1] ?? node.text) };
  });
}

function squeeze(line: string): string {
  return line.replaceAll(/\s/g, "");
}
