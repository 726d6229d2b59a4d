import type { Lines } from "./lines";

export const triageLines: Lines<"draft_filed" | "draft_rejected"> = {
  draft_filed: ({ draft, to }) => ({ kind: "triage", text: `Filed ${draft} as ${to}`, outcome: "filed" }),
  draft_rejected: ({ draft, reason }) => ({
    kind: "triage",
    text: `Rejected ${draft}: ${reason}`,
    outcome: "rejected",
  }),
};
