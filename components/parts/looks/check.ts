import { History } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import type { TestCounts } from "@/lib/activity/event";
import type { CheckRun } from "@/lib/evidence/checks/run";
import { STATE_LOOKS } from "./evidence";

export const SOURCE_WORDS: Record<CheckRun["source"], string> = {
  hook: "told by a hook",
  holdpoint: "run by Holdpoint",
  fresh: "fresh checkout",
};

/** Any word but the two known ones is unknown. */
export function resultLook(result: string | undefined): Look {
  if (result === "passed") return { ...STATE_LOOKS.met, label: "Passed" };
  return STATE_LOOKS[result === "failed" ? "failed" : "unknown"];
}

/** A run on other content says nothing of the delivery, so it wears no verdict's colour. */
export function runLook({ result, current }: CheckRun): Look {
  return current ? resultLook(result) : { label: `Stale: ${result}`, tone: "neutral", icon: History };
}

export function countsText({ total, passed, failed, skipped }: TestCounts): string {
  const parts = [`${passed} of ${total} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`];
  return parts.filter(Boolean).join(", ");
}
