import { type Document, isMap, isNode, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { plainFault } from "@/lib/base/invalid";
import { TOO_DEEP, withinNesting } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { type Team, seatFault } from "@/lib/fcop/manifest";
import { seatsNamedIn, type Settings, SETTINGS_FILE, SETTINGS_VERSION, settingsSchema } from "@/lib/settings/settings";
import { toYaml } from "@/server/fcop/edit-front-matter";
import { FALSE_COLON_FAULT, hasFalseColon } from "@/server/fcop/false-colon";
import { findInvisible } from "./invisible-characters";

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

/**
 * A wrong setting is refused with its line and key. A team is given for an edit that is not accepted yet, in which a
 * seat that the team lacks, or an invisible character in a command, is refused too.
 */
export function parseSettings(text: string, team?: Team): Settings {
  const lineCounter = new LineCounter();
  const source = text.replace(/\r\n?/g, "\n");
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `${SETTINGS_FILE}, line ${lineCounter.linePos(offset).line}`;

  const version = Number(document.get("version"));
  if (version > SETTINGS_VERSION) {
    const fault = `version: ${version} is for a newer Holdpoint. Upgrade to use this file.`;
    throw new Refusal("newer_format", `${at(keyOffset(document, ["version"]))}: ${fault}`);
  }
  const invisible = team && findInvisible(source, document);
  if (invisible) throw new Refusal("invalid_settings", `${at(invisible.offset)}: ${invisible.fault}`);
  const [syntax] = document.errors;
  if (syntax?.code === "RESOURCE_EXHAUSTION") throw new Refusal("limit", `${SETTINGS_FILE} is ${TOO_DEEP}`);
  if (syntax) {
    const [offset] = syntax.pos;
    const fault = hasFalseColon(source.slice(offset)) ? FALSE_COLON_FAULT : syntax.message;
    throw new Refusal("invalid_settings", `${at(offset)}: ${fault}`);
  }
  const wrong = (keys: readonly PropertyKey[], fault: string | undefined): Refusal =>
    new Refusal("invalid_settings", `${at(keyOffset(document, keys))}: ${keys.join(".") || "the file"}: ${fault}`);
  const written = withinNesting(SETTINGS_FILE, (): unknown => document.toJS());
  const { data, error } = settingsSchema.safeParse(written ?? {}, { error: settingFault });
  if (!data) {
    const [issue] = error.issues;
    const unknownKey = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
    throw wrong([...(issue?.path ?? []), ...unknownKey], issue?.message);
  }
  for (const { keys, seat } of seatsNamedIn(data)) {
    const fault = team && seatFault(seat, team);
    if (fault) throw wrong(keys, fault);
  }
  return data;
}

function settingFault(issue: z.core.$ZodRawIssue): string | undefined {
  const isEmpty = issue.code === "invalid_type" && (issue.input === null || issue.input === undefined);
  return isEmpty ? "needs a value" : plainFault(issue);
}

/** Where the last of these keys is written, or else the nearest one above it. */
function keyOffset(document: Document, keys: readonly PropertyKey[]): number {
  if (keys.length === 0) return 0;
  const parent = document.getIn(keys.slice(0, -1), true);
  const written = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return isNode(written) && written.range ? written.range[0] : keyOffset(document, keys.slice(0, -1));
}
