import matter from "gray-matter";
import jsyaml from "js-yaml";
import { type Fields, isFields } from "@/lib/base/fields";
import { withinNesting } from "@/lib/base/limits";
import { errorMessage } from "@/lib/base/words";
import { FALSE_COLON_FAULT, hasFalseColon } from "./false-colon";

export interface SplitFile {
  fields: Fields;
  body: string;
  fault: string | null;
}

const FENCE = "\n---";

function notYaml(): never {
  throw new Error("The front matter is not YAML, and no other language is read");
}

function refuseAnchors(_event: string, state: object): void {
  if ("anchorMap" in state && Object.keys(state.anchorMap ?? {}).length > 0) {
    throw new Error("The front matter uses YAML anchors, which are not read");
  }
}

/**
 * Every scalar stays text (`007`, `609571e5`), and anchors are refused, since a few can expand to gigabytes.
 * js-yaml is the parser inside gray-matter. `yaml` is several times slower, and refuses lines that this one reads.
 */
function parseYaml(source: string): object {
  const listener = source.includes("&") ? refuseAnchors : undefined;
  const load = (): unknown => jsyaml.safeLoad(source, { schema: jsyaml.FAILSAFE_SCHEMA, listener });
  const fields = withinNesting("The front matter", load) ?? {};
  if (!isFields(fields)) throw new Error("The front matter is not a list of keys and values");
  return fields;
}

// gray-matter would run `---js` front matter as code.
const OPTIONS = { engines: { js: notYaml, javascript: notYaml, json: notYaml, yaml: parseYaml } };

export function splitFrontMatter(saved: string): SplitFile {
  const text = saved.replace(/\r\n?/g, "\n").trimStart();
  const broken = (fault: string): SplitFile => ({ fields: {}, body: text, fault });
  if (text === "") return broken("The file is empty");
  if (text.includes("\0")) return { ...broken("The file is not UTF-8 text. Save it as UTF-8"), body: "" };
  if (!/^---(?!-)/.test(text)) return { fields: {}, body: text, fault: null };
  const closing = text.indexOf(FENCE);
  if (closing < 0) return broken("The front matter is never closed by ---");
  try {
    // gray-matter copies and hashes all that it is given, so it gets no more than it needs.
    const end = closing + FENCE.length;
    const { data } = matter(text.slice(0, end), OPTIONS);
    return { fields: data, body: text.slice(end).replace(/^\s*\n/, ""), fault: null };
  } catch (error) {
    const slip = text.slice(0, closing).split("\n").findIndex(hasFalseColon);
    if (slip >= 0) return broken(`Broken YAML at line ${slip + 1}: ${FALSE_COLON_FAULT}`);
    return broken(error instanceof jsyaml.YAMLException ? yamlFault(error) : errorMessage(error));
  }
}

function yamlFault(error: Error): string {
  const [, reason, line] = /^(.*?)(?: at line (\d+).*)?$/m.exec(error.message) ?? [];
  return `Broken YAML${line ? ` at line ${line}` : ""}: ${reason}`;
}
