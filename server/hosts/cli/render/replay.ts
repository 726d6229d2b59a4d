import { count } from "@/lib/base/words";
import { localTime } from "./layout";
import type { Renderers } from "./renderer";

export const replayRenderers: Renderers<"recording"> = {
  recording: {
    text: ({ from, to, envelopes, entries, events }) =>
      `From ${localTime(from)} to ${localTime(to)}: ${count(envelopes.length, "file")}, ${count(entries.length, "ledger line")} and ${count(events.length, "event")}.\nPlay it on the dashboard's Replay page.`,
  },
};
