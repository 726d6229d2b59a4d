import type { JSONPath } from "jsonc-parser";
import { count, shellWord } from "@/lib/base/words";
import type { Tool } from "@/lib/tools/tools";
import type { Part, Program } from "./connector";
import { valueAt, withoutValue, withValue } from "./json-text";
import { LAUNCHER_FIRST } from "./launcher";

/** Some tools refuse every prompt or call while a hook's program is missing. */
export function hookCommand(tool: string): string {
  return `${LAUNCHER_FIRST} holdpoint hook ${tool} || true`;
}

/** Whether a hook's line starts this program: through the launcher, or by its paths as release 0.1.0 wrote them. */
export function startsHook(command: unknown, tool: Tool, program: Program): boolean {
  const byPaths = [...program, "hook", tool].map(shellWord).join(" ");
  return [hookCommand(tool), byPaths, `${byPaths} || true`].some((line) => line === command);
}

interface Hooks {
  /** Each event's time limit, in the tool's unit. */
  timeouts: Record<string, number>;
  /** The event at which checks may run. */
  stop: string;
  /** Most tools want handlers in groups. */
  shape: "grouped" | "bare";
}

/** A handler for each event. */
export function hooksPart(tool: Tool, program: Program, { timeouts, stop, shape }: Hooks): Part {
  const command = hookCommand(tool);
  const isOurs = new RegExp(String.raw`holdpoint(\.cjs)?['"]? hook ${tool}( \|\| true)?$`);
  const oursIn = (text: string): JSONPath[] =>
    handlersIn(valueAt(text, ["hooks"]), ["hooks"]).flatMap(({ path, command }) =>
      isOurs.test(command) ? [path] : [],
    );
  const handlerOf = (event: string, text: string): JSONPath | undefined =>
    oursIn(text).find((path) => path[1] === event);
  const isTooShort = (event: string, path: JSONPath, text: string): boolean =>
    event === stop && Number(valueAt(text, [...path, "timeout"]) ?? 0) < (timeouts[stop] ?? 0);
  return {
    kind: "hooks",
    what: `hooks on ${count(Object.keys(timeouts).length, "event")}`,
    add(text) {
      for (const [event, timeout] of Object.entries(timeouts)) {
        // One that is there stays where it is: a tool may trust a hook by its position.
        const known = handlerOf(event, text);
        const entry = shape === "grouped" ? { hooks: [{ type: "command", command, timeout }] } : { command, timeout };
        text = known ? withValue(text, [...known, "command"], command) : withValue(text, ["hooks", event, -1], entry);
        if (known && isTooShort(event, known, text)) text = withValue(text, [...known, "timeout"], timeout);
      }
      return text;
    },
    works: (text, gated) =>
      Object.keys(timeouts).every((event) => {
        const known = handlerOf(event, text);
        if (!known || (gated && isTooShort(event, known, text))) return false;
        return startsHook(valueAt(text, [...known, "command"]), tool, program);
      }),
    remove: (text) => oursIn(text).reduceRight((rest, path) => withoutValue(rest, path), text),
  };
}

function handlersIn(value: unknown, path: JSONPath): { path: JSONPath; command: string }[] {
  if (typeof value !== "object" || value === null) return [];
  if ("command" in value && typeof value.command === "string") return [{ path, command: value.command }];
  return Object.entries(value).flatMap(([key, inner]) =>
    handlersIn(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

export function onEach(events: string[], timeout: number): Record<string, number> {
  return Object.fromEntries(events.map((event) => [event, timeout]));
}
