import fs from "node:fs";
import path from "node:path";
import { TOOL_FACTS, TOOLS } from "@/lib/tools/tools";
import { checkoutAround } from "@/server/git/checkout";
import type { Adapter, HookCall } from "./shared/adapter";
import { asFields } from "./shared/payload";

/** Each is loaded when its tool calls, so that no tool slows another's hook. */
export const ADAPTERS = new Map<string, () => Promise<Adapter>>(
  [...TOOLS, "generic"].map((folder) => [folder, () => loadAdapter(folder)]),
);

async function loadAdapter(folder: string): Promise<Adapter> {
  // The build takes in every file that this pattern matches.
  return ((await import(`./${folder}/hook.ts`)) as { adapter: Adapter }).adapter;
}

/** Reads a payload that came to `tool`'s hook. Another tool may have sent it, beside the same to its own hook. */
export async function readCall(tool: string, payload: unknown): Promise<HookCall> {
  const sender = TOOL_FACTS.find(({ runsHooksOf: host }) => host?.tool === tool && host.sent(asFields(payload)));
  const call = (await loadAdapter(sender?.id ?? tool)).read(payload);
  if (!sender) return call;
  const own = sender.runsHooksOf?.ownHooks;
  if (own) {
    const isConnected = fs.existsSync(path.join(checkoutAround(call.cwd ?? ".")?.top ?? call.cwd ?? ".", own));
    return isConnected ? { ...call, events: [], moment: null, listens: undefined } : call;
  }
  // Answering both would use a push-back or an approval twice.
  const events = call.events.map((event) => ({ ...event, action: undefined }));
  return { ...call, events, listens: undefined, moment: call.moment === "stop" ? null : call.moment };
}
