import en from "zod/v4/locales/en.js";
import { type GenericEvent, genericEventSchema } from "@/lib/activity/generic-event";
import { describeFaults } from "@/lib/base/invalid";
import type { Adapter, HookCall, ReportedEvent } from "@/server/tools/shared/adapter";
import { announcing } from "@/server/tools/shared/actions";

const MOMENTS = new Map<string, HookCall["moment"]>([
  ["session_start", "start"],
  ["turn_end", "stop"],
  ["session_end", "end"],
]);

export const adapter: Adapter = {
  read(payload) {
    const { data: event, error } = genericEventSchema.safeParse(payload, { error: en().localeError });
    if (error) throw new Error(`Not a Holdpoint event. ${describeFaults(error)}`);
    const moment = event.subagent ? null : (MOMENTS.get(event.kind) ?? null);
    return {
      tool: event.tool ?? null,
      conversation: event.agent ?? null,
      cwd: null,
      transcript: null,
      moment,
      events: [reported(event)],
    };
  },
  greet: (context) => ({ context }),
  pushBack: (reason) => ({ decision: "block", reason }),
  deny: (reason) => ({ decision: "deny", reason }),
};

function reported(event: GenericEvent): ReportedEvent {
  if (event.kind !== "action") return event;
  const { action } = event;
  const [name, input] = action.kind === "tool" ? [action.name, action.input] : [action.kind, null];
  return { ...event, ...announcing(name, input, action) };
}
