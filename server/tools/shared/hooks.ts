import type { JSONPath } from "jsonc-parser";
import { count, shellWord } from "@/lib/base/words";
import type { Tool } from "@/lib/tools/tools";
import type { Part, Program } from "./connector";
import { valueAt, withoutValue, withValue } from "./json-text";

interface Handler {
  command: string;
  timeout: number;
  type?: "command";
}

export function hookCommand(program: Program, tool: Tool): string {
  return [...program, "hook", tool].map(shellWord).join(" ");
}

/** A handler for each event. Most tools want them in groups. */
export function hooksPart(tool: Tool, handlers: Record<string, Handler>, shape: "grouped" | "bare"): Part {
  const isOurs = new RegExp(String.raw`holdpoint(\.cjs)?['"]? hook ${tool}( \|\| true)?$`);
  const oursIn = (text: string): JSONPath[] =>
    handlersIn(valueAt(text, ["hooks"]), ["hooks"]).flatMap(({ path, command }) =>
      isOurs.test(command) ? [path] : [],
    );
  return {
    what: `hooks on ${count(Object.keys(handlers).length, "event")}`,
    add(text) {
      for (const [event, handler] of Object.entries(handlers)) {
        // One that is there stays where it is: a tool may trust a hook by its position.
        const known = oursIn(text).find((path) => path[1] === event);
        text = known
          ? withValue(text, [...known, "command"], handler.command)
          : withValue(text, ["hooks", event, -1], shape === "grouped" ? { hooks: [handler] } : handler);
      }
      return text;
    },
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

export function onEach(events: string[], handler: Handler): Record<string, Handler> {
  return Object.fromEntries(events.map((event) => [event, handler]));
}
