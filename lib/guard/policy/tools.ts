import { namesIn } from "@/lib/shell/options";
import { TOOL_FACTS } from "@/lib/tools/tools";
import type { RuleName } from "./built-in";

/** Another server's tool is known only by the words of its name. The first row with one of them gives the rule. */
const VERBS: [RuleName, string][] = [
  ["publish", "push publish deploy merge"],
  ["send", "send post reply create update delete remove upload submit write add set"],
  ["read", "get list read search find query view show describe lookup resolve fetch snapshot screenshot"],
];

/** With one of these, a reading verb is likely a noun, as in `drop_view` and `execute_query`. */
const ACTS = "apply clear close drop edit exec execute import mark modify move rename replace reset restore run save";

export function ruleOfTool(name: string): RuleName {
  if (/^(mcp[_:]+)?holdpoint[_.:/]/i.test(name)) return "holdpoint";
  if (isHarmlessBuiltIn(name.toLowerCase())) return "own_tool";
  const words = (name.split("__").at(-1) ?? "")
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
  const holds = (verbs: string): boolean => namesIn(verbs).some((verb) => words.includes(verb));
  const rule = VERBS.find(([, verbs]) => holds(verbs))?.[0] ?? "unlisted";
  return rule === "read" && holds(ACTS) && words[0] !== "get" && words[0] !== "list" ? "unlisted" : rule;
}

function isHarmlessBuiltIn(name: string): boolean {
  const bare = TOOL_FACTS.reduce((rest, { toolPrefix }) => (toolPrefix ? rest.replace(toolPrefix, "") : rest), name);
  return TOOL_FACTS.some(({ harmlessTools }) => namesIn(harmlessTools).includes(bare));
}

/** The files and folders that a call's JSON input names. */
export function pathsIn(input: string): string[] {
  const fields = input.matchAll(/"(?:file_path|absolute_path|dir_path|path)": ?"([^"]+)"/g);
  return [...fields].map(([, path = ""]) => path.replaceAll("\\\\", "\\"));
}
