import { abbreviated } from "@/lib/fcop/names";
import type { Attempt } from "@/lib/fcop4/attempts";
import type { FamilyView, Lineage } from "./views";

export const BEGINNINGS: Record<Attempt["began"], string> = {
  claimed: "claimed",
  rejected: "sent back",
  reopened: "reopened",
};

export const FAMILY_STATES: Record<FamilyView["state"], string> = {
  open: "Not all done",
  ready: "Not converged yet",
  outdated: "Changed since it converged",
  converged: "Converged",
};

const REPORT_STATES: Record<Lineage["state"], string> = {
  head: "Current",
  replaced: "Superseded",
  earlier: "Superseded by a later attempt",
  ambiguous: "One of several heads",
  stray: "Of no known attempt",
};

export function lineageWords({ state, replacedBy }: Lineage): string {
  return REPORT_STATES[state] + (replacedBy ? ` by ${abbreviated(replacedBy)}` : "");
}
