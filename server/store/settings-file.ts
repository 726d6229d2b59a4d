import { LineCounter, isNode, parseDocument } from "yaml";
import { Refusal } from "@/lib/commands/refusal";
import { type Settings, SETTINGS_FILE, settingsSchema } from "@/lib/settings/settings";

export const DEFAULT_SETTINGS_TEXT = `# Holdpoint's settings. After an edit, run \`holdpoint config accept\`.

# What \`holdpoint task new\` puts in every contract.
contract:
  commit: true
  untouched: []
`;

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
