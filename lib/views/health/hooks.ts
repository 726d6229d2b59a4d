import { clipped, oneLine } from "@/lib/base/words";
import type { Connection } from "@/lib/tools/connection";
import type { HealthFinding } from "./finding";

/** A hook's finding has its tool's name in place of a path. */
export function hookFindings({ tool, name, state, why, lastEvent, faults, todo }: Connection): HealthFinding[] {
  const findings: HealthFinding[] = [];
  const broken = { code: "hook_broken", path: name, command: `holdpoint connect ${tool}` } as const;
  if (why) {
    const remedy = state === "unreadable" ? "Correct the file, then connect again." : "Connect it again.";
    findings.push({ ...broken, cause: why, remedy });
  }
  const fault = faults.at(-1);
  if (fault) {
    findings.push({
      code: "hook_broken",
      path: name,
      cause: `Its hook failed in the past day: ${clipped(oneLine(fault.message), 200)}`,
      remedy: "Events may be missing. Each failure is in `.holdpoint/hook-faults.log`.",
    });
  }
  if (state === "connected" && !lastEvent) {
    const remedy = todo.join(" ") || "Start it in this project.";
    findings.push({
      code: "hook_silent",
      path: name,
      cause: "It is connected, but no recent event came from it",
      remedy,
    });
  }
  return findings;
}
