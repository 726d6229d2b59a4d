import { CircleDashed, History } from "lucide-react";
import type { ReactNode } from "react";
import { STATE_LOOKS } from "@/components/evidence/looks";
import { Badge, type Look } from "@/components/ui/badge";
import type { CheckState, Presence } from "@/lib/seats/seat";

/** Most pressing first. */
const STATES: readonly CheckState[] = ["failed", "unknown", "stale", "not_run", "passed"];
const MOST_NAMED = 2;

const LOOKS: Record<CheckState, Look & { meaning: string }> = {
  passed: { ...STATE_LOOKS.met, label: "Passed", meaning: "No edit seen since" },
  failed: { ...STATE_LOOKS.failed, meaning: "Its latest run failed" },
  unknown: { ...STATE_LOOKS.unknown, meaning: "It ran, with no sure result" },
  stale: { label: "Stale", tone: "outline", icon: History, meaning: "Edited since its last run" },
  not_run: { label: "Not run", tone: "neutral", icon: CircleDashed, meaning: "No run by this agent seen" },
};

type ChecksProps = Pick<Presence, "checks">;

export function CheckList({ checks }: ChecksProps): ReactNode {
  if (checks.length === 0) {
    return (
      <p className="text-muted">
        Name your tests under <code>checks</code> in <code>holdpoint.yaml</code>, and their state shows here.
      </p>
    );
  }
  return (
    <ul className="space-y-2">
      {checks.map(({ name, state }) => (
        <li key={name} data-check={name} className="flex items-start justify-between gap-3">
          <div className="min-w-0">
            <p className="font-medium wrap-anywhere">{name}</p>
            <p className="text-xs text-muted">{LOOKS[state].meaning}</p>
          </div>
          <Badge {...LOOKS[state]} />
        </li>
      ))}
    </ul>
  );
}

/** One badge for each state, for a narrow card. An agent that has run no check, such as a PM, gets none. */
export function CheckBadges({ checks }: ChecksProps): ReactNode {
  if (checks.every(({ state }) => state === "not_run")) return null;
  return (
    <p className="mt-1 flex flex-wrap gap-1">
      {STATES.map((state) => {
        const names = checks.filter((check) => check.state === state).map(({ name }) => name);
        if (names.length === 0) return null;
        const { label, meaning, ...look } = LOOKS[state];
        const subject = checks.length > MOST_NAMED ? names.length : names.join(", ");
        return (
          <Badge
            key={state}
            {...look}
            label={`${subject} ${label.toLowerCase()}`}
            title={`${names.join(", ")}: ${meaning}`}
          />
        );
      })}
    </p>
  );
}
