import clsx from "clsx";
import { Circle, CircleDashed, CircleSlash, Hand, Moon } from "lucide-react";
import type { ReactNode } from "react";
import { useNow } from "@/components/store/use-now";
import { type Look, TONE_TEXT } from "@/components/ui/badge";
import { MINUTE_MS, roughly } from "@/components/ui/time";
import type { Presence } from "@/lib/seats/seat";

const QUIET_AFTER_MS = 5 * MINUTE_MS;

/** Working has no icon: it alone pulses. */
function livenessLook({ state, lastSeen, asks }: Presence, now: number): Look {
  if (state === "unseen" || lastSeen === null) return { label: "not seen", tone: "neutral", icon: CircleDashed };
  if (state === "ended") return { label: "ended", tone: "neutral", icon: CircleSlash };
  if (asks !== null) return { label: "at a prompt", tone: "caution", icon: Hand };
  if (state === "waiting") return { label: "waiting", tone: "neutral", icon: Circle };
  const silence = now - Date.parse(lastSeen);
  if (silence > QUIET_AFTER_MS) return { label: `quiet ${roughly(silence)}`, tone: "neutral", icon: Moon };
  return { label: "working", tone: "accent" };
}

export function Liveness({ presence }: { presence: Presence }): ReactNode {
  const { label, tone, icon: Icon } = livenessLook(presence, useNow());
  return (
    <span
      data-liveness
      title={presence.lastSeen ? `Last seen ${new Date(presence.lastSeen).toLocaleString()}` : undefined}
      className={clsx("flex shrink-0 items-center gap-1 text-2xs font-medium", TONE_TEXT[tone])}
    >
      {Icon ? (
        <Icon className="size-3" />
      ) : (
        <span className="size-1.5 rounded-full bg-current motion-safe:animate-pulse" />
      )}
      {label}
    </span>
  );
}
