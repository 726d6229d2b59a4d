import { Refusal } from "./refusal";

// Each is far above real use. docs/limits.md lists them, with those that one module keeps to itself.

export const MAX_ENVELOPE_BYTES = 2_000_000;
export const MAX_SETTINGS_BYTES = 250_000;
export const MAX_MANIFEST_BYTES = 1_000_000;
export const MAX_HANDOFF_BYTES = 2_000_000;
export const MAX_HOOK_BYTES = 16_000_000;
export const MAX_LINE_BYTES = 16_000_000;
export const MAX_SHELL_CHARACTERS = 200_000;
/** The tools give their stop hooks a minute more. */
export const MAX_GATE_SECONDS = 840;
export const MAX_LEVELS = 100;

/** "larger than the limit of 2 MB" */
export function largerThan(bytes: number): string {
  return `larger than the limit of ${bytes < 1e6 ? `${bytes / 1e3} kB` : `${bytes / 1e6} MB`}`;
}

export const TOO_DEEP = `nested deeper than the limit of ${MAX_LEVELS} levels`;

/** Parses `what`, and refuses nesting that would overflow the stack, in the parser or in whatever walks its result. */
export function withinNesting<Value>(what: string, parse: () => Value): Value {
  try {
    const value = parse();
    if (!isDeeperThan(MAX_LEVELS, value)) return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Refusal("limit", `${what} is ${TOO_DEEP}`);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
