import clsx from "clsx";
import type { ReactNode } from "react";
import { useNow } from "@/components/store/use-now";
import { MINUTE_MS, roughly } from "@/components/ui/time";
import type { Presence } from "@/lib/seats/seat";

const QUIET_AFTER_MS = 5 * MINUTE_MS;

export function agentLabel(agent: string, presence: Presence | null): string {
  return presence?.tool ? `${agent} · ${presence.tool}` : agent;
}

function livenessOf({ state, lastSeen }: Presence, now: number): string {
  if (state === "unseen" || lastSeen === null) return "not seen";
  const silence = now - Date.parse(lastSeen);
  return state === "working" && silence > QUIET_AFTER_MS ? `quiet ${roughly(silence)}` : state;
}

export function Liveness({ presence }: { presence: Presence }): ReactNode {
  const liveness = livenessOf(presence, useNow());
  const working = liveness === "working";
  return (
    <span className={clsx("flex shrink-0 items-center gap-1 text-2xs", working ? "text-accent" : "text-muted")}>
      {working && <span className="size-1.5 rounded-full bg-current motion-safe:animate-pulse" />}
      {liveness}
    </span>
  );
}
