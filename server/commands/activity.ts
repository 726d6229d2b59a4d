import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ownEventOf, streamEventOf } from "@/lib/activity/stream";
import { ActivityReader } from "@/server/store/activity-reader";
import type { Handlers } from "./context";

export const activityHandlers: Handlers<"activity"> = {
  activity({ task, until, limit = Infinity }, context) {
    const { ledger } = context.workspace;
    const dossier = task ? context.dossier(task) : null;
    const end = until && new Date(until).toISOString();
    const isWanted = (event: StreamEvent): boolean =>
      (!dossier || event.task === dossier.task.name) && (!end || event.at <= end);

    // Days are read from the newest back, and only until there are enough events.
    const reader = new ActivityReader(context.project.root);
    const first = dossier ? dossier.stints[0]?.from.at.slice(0, 10) : "";
    const days = reader.days().filter((day) => first !== undefined && day >= first && (!end || day <= end));
    let found = 0;
    for (const day of days.reverse()) {
      if (found >= limit) break;
      found += new Set(
        reader
          .refresh([day])
          .events.filter((event) => isWanted(streamEventOf(event, ledger)))
          .map(({ id }) => id),
      ).size;
    }
    const events = reader.activity.all().map((event) => streamEventOf(event, ledger));
    return [...events, ...ledger.entries.map(ownEventOf)].filter(isWanted).sort(byTime).slice(-limit);
  },
};
