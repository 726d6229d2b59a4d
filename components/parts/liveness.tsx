import clsx from "clsx";
import { Circle, CircleDashed, CircleSlash, Hand, Moon } from "lucide-react";
import type { ReactNode } from "react";
import { useNow } from "@/components/store/use-now";
import { type Look, TONE_TEXT } from "@/components/ui/badge";
import { formatAge } from "@/lib/base/age";
import { getLiveness } from "@/lib/seats/liveness";
import type { Presence } from "@/lib/seats/seat";

/** Working has no icon, but a dot that pulses at each sign of life. An endless pulse would have the page drawn all day. */
function livenessLook(presence: Presence, now: number): Look {
  const looks = {
    unseen: { label: "not seen", tone: "neutral", icon: CircleDashed },
    ended: { label: "ended", tone: "neutral", icon: CircleSlash },
    prompt: { label: "at a prompt", tone: "caution", icon: Hand },
    waiting: { label: "waiting", tone: "neutral", icon: Circle },
    quiet: { label: `quiet ${formatAge(presence.lastSeen, now)}`, tone: "neutral", icon: Moon },
    working: { label: "working", tone: "accent" },
  } as const;
  return looks[getLiveness(presence, now)];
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
        <span key={presence.lastSeen} className="size-1.5 rounded-full bg-current motion-safe:animate-[pulse_1s_2]" />
      )}
      {label}
    </span>
  );
}
