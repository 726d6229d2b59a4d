import { useEffect } from "react";
import { useWorkspace } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { setStored, useStored } from "@/components/store/use-stored";
import type { Presence, Seat, Seats } from "@/lib/seats/seat";

/** How far a workspace has come, by what was observed. Naming an agent in `seat assign` does not show that it runs. */
interface GuideProgress {
  /** An agent whose events have arrived. */
  heard: Presence | null;
  /** A seat that such an agent holds. */
  seated: Seat | null;
  /** One that could take a seat now. */
  newcomer: Presence | null;
  hasTask: boolean;
  hasSessions: boolean;
}

/**
 * The guide begins in a workspace with no tasks, and stays until it is done or dismissed. Someone who opens a
 * workspace that is under way never sees it. Null when it is not shown.
 */
export function useGuide(): (GuideProgress & { dismiss: () => void }) | null {
  const { root, readOnly, hasSessions = false } = useWorkspace((state) => state.info);
  const seats = useWorkspace((state) => state.seats);
  const hasTask = useWorkspace((state) => state.tasks.length > 0);
  const applies = useMoment() === null && readOnly === null;
  const key = `holdpoint.guide ${root}`;
  const stored = useStored(key);
  const phase = applies ? stored : "over";

  const progress = { ...agentsHeard(seats), hasTask, hasSessions };
  const isDone = progress.seated !== null && progress.hasTask;
  const isShown = !isDone && (phase === "begun" || (phase === null && !progress.hasTask));
  useEffect(() => {
    if (phase === null && isShown) setStored(key, "begun");
    if (phase === "begun" && isDone) setStored(key, "over");
  }, [key, phase, isShown, isDone]);

  return isShown ? { ...progress, dismiss: () => setStored(key, "over") } : null;
}

function agentsHeard({ seats, unbound }: Seats): Pick<GuideProgress, "heard" | "seated" | "newcomer"> {
  const seated = seats.find(({ presence }) => presence?.lastSeen) ?? null;
  const heard = unbound.filter(({ lastSeen }) => lastSeen);
  const newcomer = heard.find(({ state }) => state !== "ended") ?? null;
  return { heard: seated?.presence ?? newcomer ?? heard[0] ?? null, seated, newcomer };
}
