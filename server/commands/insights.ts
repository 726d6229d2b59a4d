import { digestSince } from "@/lib/insights/digest";
import { trendsOf } from "@/lib/insights/trends";
import type { Handlers } from "./context";
import { activitySince, pastTime } from "./history";

export const insightHandlers: Handlers<"digest" | "trends"> = {
  digest({ since, count }, { workspace, now }) {
    const digest = digestSince(workspace, pastTime(since, now), now.toISOString());
    return count ? { ...digest, groups: [], count: digest.groups.flatMap(({ lines }) => lines).length } : digest;
  },

  trends({ since }, context) {
    const from = since.toLowerCase() === "all" ? null : pastTime(since, context.now);
    return trendsOf({ ...context.workspace, activity: activitySince(from, context) }, from);
  },
};
