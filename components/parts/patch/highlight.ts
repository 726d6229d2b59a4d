import { parse, type ParsedToken } from "sugar-high/core";
import { lang, languages } from "sugar-high/lang";

/** The tokens of each line, or null for a language that is not known. */
export function highlight(path: string, lines: readonly string[]): (readonly ParsedToken[])[] | null {
  const extension = path.split(/[./]/).at(-1) ?? "";
  const name = lang(extension.replace(/^[cm](?=[jt]s$)/, ""));
  const language = languages.find(({ id }) => id === name);
  return language ? parse(lines.join("\n"), language.config).lines.map((line) => line.tokens) : null;
}
