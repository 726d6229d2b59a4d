import type { Judgment } from "@/lib/judgments/judgment";

export const FILTER_NAMES = ["all", "overrides", "changed"] as const;

interface JudgmentFilter {
  label: string;
  keeps: (judgment: Judgment) => boolean;
  /** Said when it keeps nothing. */
  none: string;
}

/** Facts are meant to change after a block. After a release or an acceptance, that is news. */
export function passedThenChanged({ action, now }: Judgment): boolean {
  return (action === "release" || action === "accept") && now !== undefined && now.changed.length > 0;
}

export const FILTERS: Record<(typeof FILTER_NAMES)[number], JudgmentFilter> = {
  all: { label: "All", keeps: () => true, none: "No judgments yet" },
  overrides: { label: "Overrides", keeps: ({ record }) => record?.override === true, none: "No overrides" },
  changed: { label: "Changed since", keeps: passedThenChanged, none: "No released or accepted work has changed" },
};
