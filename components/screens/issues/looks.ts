import { CircleDot, CircleSlash } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import { capitalised } from "@/lib/base/words";
import type { Issue } from "@/lib/views/tasks/views";

export function issueStateLook({ open }: Issue): Look {
  return open
    ? { label: "Open", tone: "accent", icon: CircleDot }
    : { label: "Closed", tone: "neutral", icon: CircleSlash };
}

export function severityLook({ severity, open }: Issue): Look {
  const isPressing = open && (severity === "critical" || severity === "high");
  return {
    label: severity === "unknown" ? "No severity" : capitalised(severity),
    tone: isPressing ? "caution" : "neutral",
  };
}
