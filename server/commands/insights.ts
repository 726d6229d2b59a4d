import { digestSince } from "@/lib/insights/digest";
import { trendsOf } from "@/lib/insights/trends";
import { actionHandlers } from "./actions";
import type { Handlers } from "./context";
import { activitySince, pastTime } from "./history";

export const insightHandlers: Handlers<"digest" | "trends"> & typeof actionHandlers = {
  ...actionHandlers,

  digest: ({ since }, { workspace, now }) => digestSince(workspace, pastTime(since, now), now.toISOString()),

  trends({ since }, context) {
    const from = since.toLowerCase() === "all" ? null : pastTime(since, context.now);
    return trendsOf({ ...context.workspace, activity: activitySince(from, context) }, from);
  },
};
