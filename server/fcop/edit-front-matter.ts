import { Document, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, visit } from "yaml";

/** Characters that a YAML 1.1 reader refuses, or takes for line breaks, unless they are escaped. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Text that PyYAML cannot read bare, or that FCoP 4's reference takes for the end of the header. */
const NEVER_BARE = /^(?:=|<<)$|[\t\n]|---$/;

interface Style {
  singleQuote?: boolean;
}

/** Quotes whatever a YAML 1.1 reader would retype, and never folds a line. */
export function toYaml(value: unknown, style: Style = {}): string {
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value !== "string") return;
      if (node.value.match(UNPRINTABLE) || NEVER_BARE.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document
    .toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, indentSeq: false, ...style })
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function envelopeText(fields: object, body: string): string {
  return `---\n${toYaml(fields)}---\n\n${body.replace(/\r\n?/g, "\n").trim()}\n`;
}

export function withKeys(file: Buffer, fields: Record<string, unknown>): Buffer {
  return editHeader(file, (header) =>
    Object.entries(fields).reduce(
      (edited, [key, value]) => withKey(edited, key, bytes(toYaml({ [key]: value }))),
      header,
    ),
  );
}

export function withListItem(file: Buffer, key: string, item: object, style?: Style): Buffer {
  return editHeader(file, (header) => {
    const list = findPair(header, key)?.value;
    const added = bytes(toYaml([item], style));
    if (!isSeq(list) || !list.range) return withKey(header, key, `${key}:\n${added}`);
    if (list.flow) {
      const items = list.items.flatMap((node) =>
        isNode(node) && node.range ? [header.slice(node.range[0], node.range[1])] : [],
      );
      return withKey(
        header,
        key,
        `${key}:\n${items.map((source) => `- ${source.replace(/\s*\n\s*/g, " ")}\n`).join("")}${added}`,
      );
    }
    const [start, end] = list.range;
    const indent = header.slice(lineStart(header, start), start);
    return splice(header, lineEnd(header, end), lineEnd(header, end), added.replace(/^(?=.)/gm, indent));
  });
}

// Files are edited as Latin-1, one character a byte, so that even invalid UTF-8 comes back as it was.
const PARTS = /^((?:\xEF\xBB\xBF)?[ \t\r\n]*---[ \t]*(\r\n?|\n))([^]*?)(?<=[\r\n])(---[^]*)$/;

function bytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function editHeader(file: Buffer, edit: (header: string) => string): Buffer {
  const text = file.toString("latin1");
  const bare = `---\n\n${text.replace(/^\xEF\xBB\xBF/, "")}`;
  const [, opening = "---\n", lineBreak = "\n", header = "", rest = bare] = PARTS.exec(text) ?? [];
  const edited = edit(header.replace(/\r\n?/g, "\n"));
  return Buffer.from(opening + edited.replaceAll("\n", lineBreak) + rest, "latin1");
}

function findPair(header: string, key: string): Pair | undefined {
  const { contents } = parseDocument(header, { schema: "failsafe" });
  if (!isMap(contents)) return undefined;
  return contents.items.find((pair) => isScalar(pair.key) && String(pair.key.value).toLowerCase() === key);
}

function withKey(header: string, key: string, lines: string): string {
  const pair = findPair(header, key);
  if (!isNode(pair?.key) || !pair.key.range) return header + lines;
  const end = (isNode(pair.value) && pair.value.range?.[1]) || pair.key.range[1];
  return splice(header, pair.key.range[0], lineEnd(header, end), lines);
}

function lineStart(text: string, index: number): number {
  return text.lastIndexOf("\n", index - 1) + 1;
}

/** Just past the line break that ends, or follows, the text before `index`. */
function lineEnd(text: string, index: number): number {
  return text.indexOf("\n", index - 1) + 1;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
