import clsx from "clsx";
import { CircleDashed, History } from "lucide-react";
import type { ReactNode } from "react";
import { STATE_LOOKS } from "@/components/parts/looks/evidence";
import { Badge, type Look, TONE_TEXT } from "@/components/ui/badge";
import { Popover } from "@/components/ui/popover";
import { count } from "@/lib/base/words";
import type { CheckState } from "@/lib/evidence/checks/runs";
import type { Presence } from "@/lib/seats/seat";

/** Most pressing first. */
const STATES: readonly CheckState[] = ["failed", "unknown", "stale", "not_run", "passed"];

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

/** The most pressing state, for a narrow card. An agent that has run no check, such as a PM, gets none. */
export function CheckSummary({ checks }: ChecksProps): ReactNode {
  const worst = STATES.find((state) => checks.some((check) => check.state === state));
  if (!worst || checks.every(({ state }) => state === "not_run")) return null;
  const names = checks.filter(({ state }) => state === worst).map(({ name }) => name);
  const { label, tone, icon: Icon } = LOOKS[worst];
  const subject = names.length > 1 ? count(names.length, "check") : names.join();
  const trigger = (
    <button
      title="Show all checks"
      className={clsx("flex max-w-full items-center gap-1 rounded text-2xs hover:underline", TONE_TEXT[tone])}
    >
      {Icon && <Icon className="size-3" />}
      <span className="truncate">
        {subject} {label.toLowerCase()}
      </span>
      {checks.length > names.length && <span className="shrink-0">+{checks.length - names.length}</span>}
    </button>
  );
  return (
    <Popover label="Checks" trigger={trigger} className="w-72 p-3">
      <CheckList checks={checks} />
    </Popover>
  );
}
