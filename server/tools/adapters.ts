import type { Adapter } from "./adapter";

/** Each is loaded when its tool calls. Building the generic one's schema would slow every other's hook. */
export const ADAPTERS = new Map<string, () => Promise<Adapter>>([
  ["claude", async () => (await import("./tools/claude")).claude],
  ["codex", async () => (await import("./tools/codex")).codex],
  ["gemini", async () => (await import("./tools/gemini")).gemini],
  ["cursor", async () => (await import("./tools/cursor")).cursor],
  ["generic", async () => (await import("./generic")).generic],
]);
