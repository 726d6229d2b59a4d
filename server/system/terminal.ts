import { stripVTControlCharacters } from "node:util";
import colors from "picocolors";
import type { RefusalData } from "@/lib/base/refusal";

/** Control characters, and the marks that reverse the order of text. */
const UNSEEN = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
/** The same in JSON, which escapes the first 32. */
const MAY_HOLD_UNSEEN = /\\[bfru]|[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/;
const RESET = "\u001b[0m";

export function printRefusal(error: RefusalData, json: boolean): void {
  if (json) console.log(escaped(JSON.stringify({ error })));
  else printAside(`${colors.red(error.code === "usage" ? "error:" : "refused:")} ${inert(error.message)}`);
  process.exitCode = error.code === "usage" ? 2 : 1;
}

/** Agents' text must not move the cursor, recolour a verdict or retitle the terminal. */
export function inert<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  if (!MAY_HOLD_UNSEEN.test(json)) return value;
  const clean = (_key: string, item: unknown): unknown =>
    typeof item === "string" ? stripVTControlCharacters(item).replace(UNSEEN, "") : item;
  return JSON.parse(json, clean) as Value;
}

/** A check's output keeps its colours, each piece to itself, and no other power over the terminal. */
export function onlyColours(text: string): string {
  // oxlint-disable-next-line no-control-regex -- colour codes are what it finds
  const parts = text.split(/(\u001b\[[\d;]*m)/);
  return parts.map((part, index) => (index % 2 ? part : inert(part))).join("") + (parts.length > 1 ? RESET : "");
}

/** picocolors looks only at standard output, and colours a pipe wherever CI is set. */
export function colouredFor(stream: NodeJS.WriteStream, text: string): string {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const wanted = FORCE_COLOR ? !["0", "false"].includes(FORCE_COLOR) : stream.isTTY;
  return wanted && !NO_COLOR ? text : stripVTControlCharacters(text);
}

export function printAside(text: string): void {
  console.error(colouredFor(process.stderr, text));
}

/** JSON escapes only some of them by itself. The value stays the same. */
export function escaped(json: string): string {
  return json.replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
