import { stripVTControlCharacters } from "node:util";
import colors from "picocolors";
import type { RefusalData } from "@/lib/commands/refusal";
import type { CommandName, ResultOf } from "@/lib/commands/table";
import { RENDERERS } from "./render/renderers";

export function printResult<Name extends CommandName>(name: Name, result: ResultOf<Name>, json: boolean): void {
  const { text, failed, asJson = (value) => JSON.stringify(value, null, 2) } = RENDERERS[name];
  const output = json ? asJson(result) : text(inert(result));
  if (output) console.log(output);
  if (failed?.(result)) process.exitCode = 1;
}

export function printRefusal(error: RefusalData, json: boolean): void {
  if (json) console.log(JSON.stringify({ error }));
  else console.error(`${colors.red(error.code === "usage" ? "error:" : "refused:")} ${inert(error.message)}`);
  process.exitCode = error.code === "usage" ? 2 : 1;
}

export function printSettingsNote(): void {
  const note = "An edit of holdpoint.yaml is waiting. It takes effect when ADMIN runs `holdpoint config accept`.";
  console.error(`${colors.yellow("note:")} ${note}`);
}

/** Agents' text must not move the cursor, recolour a verdict or retitle the terminal. */
export function inert<Value>(value: Value): Value {
  const clean = (_key: string, item: unknown): unknown =>
    typeof item === "string" ? stripVTControlCharacters(item).replace(/[^\P{Cc}\n\t]/gu, "") : item;
  return JSON.parse(JSON.stringify(value), clean) as Value;
}
