import clsx from "clsx";
import { CirclePause, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { useWorkspace } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import { sceneOf } from "@/lib/needs/needs";
import { stuckOf } from "@/lib/needs/stuck";
import type { TaskCard } from "@/lib/workspace/views";

/** The foot of a card that is not moving. */
export function WhyStuck({ card }: { card: TaskCard }): ReactNode {
  const now = useNow();
  const [cause, text] = useWorkspace(
    useShallow((state) => {
      const stuck = stuckOf(card, sceneOf(state, now));
      return [stuck?.cause, stuck?.text] as const;
    }),
  );
  if (!cause) return null;
  const Icon = cause === "waiting" ? Hourglass : CirclePause;
  return (
    <span
      data-stuck={cause}
      title={text}
      className={clsx(
        "mt-0.5 flex gap-1 border-t pt-1.5 text-2xs",
        cause === "waiting" ? "text-muted" : "text-caution",
      )}
    >
      <Icon className="mt-0.5 size-3 shrink-0 @max-[8rem]:hidden" />
      <span className="line-clamp-3 wrap-anywhere">{text}</span>
    </span>
  );
}
