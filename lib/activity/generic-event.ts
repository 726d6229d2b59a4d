import * as z from "zod/mini";
import type { Exit } from "./event";

// zod/mini keeps the hook's start close to Node's own.

const name = z.string().check(z.minLength(1), z.maxLength(128));
const text = z._default(z.string(), "");
const amount = z.optional(z.int().check(z.nonnegative()));
const ending = z.enum(["failed", "running", "killed", "not_run", "unknown"]);

const exit = z.pipe(
  z.nullish(
    z.union([z.int(), ending, z.object({ kind: z.literal("code"), code: z.int() }), z.object({ kind: ending })]),
  ),
  z.transform((given): Exit => {
    if (typeof given === "number") return { kind: "code", code: given };
    return typeof given === "string" ? { kind: given } : (given ?? { kind: "unknown" });
  }),
);

const origin = {
  agent: z.optional(name),
  id: z.optional(name),
  at: z.optional(z.iso.datetime({ offset: true })),
  tool: z.optional(name),
  subagent: z.optional(name),
  cwd: z.optional(z.string()),
};

const path = z.string().check(z.minLength(1));
const how = z._default(z.enum(["replace", "edit", "append", "delete", "move", "create"]), "edit");

const action = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("shell"), command: z.string() }),
  z.object({ kind: z.literal("read"), paths: z.array(path) }),
  z.object({ kind: z.literal("edit"), writes: z.array(z.object({ path, how })), diff: z.optional(z.string()) }),
  z.object({ kind: z.literal("tool"), name, input: text }),
]);

/** What `holdpoint hook generic` reads. Documented in docs/programs.md. */
export const genericEventSchema = z.discriminatedUnion("kind", [
  z.object({
    ...origin,
    kind: z.literal("shell"),
    command: z.string(),
    exit,
    output: z.optional(z.string()),
    durationMs: z.optional(z.number().check(z.nonnegative())),
    background: z.optional(z.boolean()),
    commit: z.optional(z.string().check(z.regex(/^[0-9a-f]{40,64}$/))),
  }),
  z.object({ ...origin, kind: z.enum(["session_start", "session_end"]) }),
  z.object({ ...origin, kind: z.enum(["prompt", "message", "reasoning", "subagent_start", "waiting"]), text }),
  z.object({ ...origin, kind: z.enum(["subagent_end", "turn_end"]), text, status: z.optional(name) }),
  z.object({ ...origin, kind: z.literal("read"), path: z.string() }),
  z.object({ ...origin, kind: z.literal("edit"), path: z.string(), added: amount, removed: amount }),
  z.object({ ...origin, kind: z.literal("tool"), name, text: z.optional(z.string()) }),
  z.object({ ...origin, kind: z.literal("action"), action }),
  z.object({ ...origin, kind: z.literal("usage"), inputTokens: amount, outputTokens: amount }),
]);

export type GenericEvent = z.output<typeof genericEventSchema>;
