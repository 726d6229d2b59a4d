import { digestSince } from "@/lib/history/insights/digest";
import { computeTrends } from "@/lib/history/insights/trends";
import { activitySince, pastTime } from "@/server/context/history";
import type { Handlers } from "./define";

export const insightHandlers: Handlers<"digest" | "trends"> = {
  digest({ since, count }, { workspace, now }) {
    const digest = digestSince(workspace, pastTime(since, now), now.toISOString());
    return count ? { ...digest, groups: [], count: digest.groups.flatMap(({ lines }) => lines).length } : digest;
  },

  trends({ since }, context) {
    const from = since.toLowerCase() === "all" ? null : pastTime(since, context.now);
    return computeTrends({ ...context.workspace, activity: activitySince(from, context) }, from);
  },
};
