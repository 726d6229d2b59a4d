import { withShortIds } from "@/lib/base/actor";
import type { Lines } from "./lines";

const noted = (text: string, note: string): string => (note ? `${text}: ${note}` : text);

export const leaseLines: Lines<"lease_taken" | "lease_dropped" | "number_claimed"> = {
  lease_taken: ({ name, note }) => ({ kind: "lease", text: noted(`Leased ${name}`, note), outcome: "taken" }),
  lease_dropped: ({ name, holder, by }) =>
    holder === by.agent
      ? { kind: "lease", text: `Dropped ${name}`, outcome: "dropped" }
      : { kind: "lease", text: `Freed ${name} from ${withShortIds(holder)}`, outcome: "freed" },
  number_claimed: ({ counter, number, note }) => ({
    kind: "lease",
    text: noted(`Claimed number ${number} of ${counter}`, note),
    outcome: "claimed",
  }),
};
