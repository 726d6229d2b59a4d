import { LineCounter, isNode, parseDocument } from "yaml";
import { Refusal } from "@/lib/commands/refusal";
import { type Settings, SETTINGS_FILE, settingsSchema } from "@/lib/settings/settings";
import { toYaml } from "./edit-front-matter";

/** The file that `init` writes, around the checks that it detected. */
export function settingsText({ checks, setup }: { checks: object; setup: string | undefined }): string {
  return `# Holdpoint's settings. An edit takes effect when you run \`holdpoint config accept\`.

# The commands that a task's contract may name. Each may also have cwd, junit and timeout.
${Object.keys(checks).length > 0 ? toYaml({ checks }) : "checks:\n  # tests: { run: npm test, junit: reports/*.xml }\n"}
# Prepares a fresh checkout before checks run in it.
${setup ? toYaml({ setup }) : "# setup: npm ci\n"}
# What \`holdpoint task new\` puts in every contract, besides all the checks.
contract:
  commit: true
  untouched: []
`;
}

/** A wrong setting is refused with its line and key. */
export function parseSettings(text: string): Settings {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, prettyErrors: false });
  const refuse = (offset: number, fault: string): Refusal =>
    new Refusal("invalid_settings", `${SETTINGS_FILE}, line ${lineCounter.linePos(offset).line}: ${fault}`);

  const [syntax] = document.errors;
  if (syntax) throw refuse(syntax.pos[0], syntax.message);
  const { data, error } = settingsSchema.safeParse(document.toJS() ?? {});
  const [issue] = error?.issues ?? [];
  if (data) return data;
  const keys = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  const node = [keys, keys.slice(0, -1)].map((at) => document.getIn(at, true)).find(isNode);
  throw refuse(node?.range?.[0] ?? 0, `${keys.join(".") || "the file"}: ${issue?.message}`);
}
