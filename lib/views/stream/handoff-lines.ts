import { listed } from "@/lib/base/words";
import type { Lines } from "./lines";

export const handoffLines: Lines<"handoff_sent" | "handoff_read" | "handoff_closed"> = {
  handoff_sent: ({ handoff, thread, to }) => ({
    kind: "handoff",
    text: handoff === thread ? `Sent handoff ${handoff} to ${to}` : `Replied to ${to} in handoff thread ${thread}`,
  }),
  handoff_read: ({ handoffs }) => ({ kind: "handoff", text: `Read handoff ${listed(handoffs)}` }),
  handoff_closed: ({ thread }) => ({ kind: "handoff", text: `Closed handoff thread ${thread}` }),
};
