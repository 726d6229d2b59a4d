import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { StreamEvent } from "@/lib/activity/event";

export function EventTime({ event: { at, approximate } }: { event: StreamEvent }): ReactNode {
  if (!approximate) return <Time at={at} seconds />;
  return (
    <span className="whitespace-nowrap italic">
      <abbr title="Approximate: its source keeps the order of events, but no times" className="no-underline">
        ≈
      </abbr>
      <Time at={at} />
    </span>
  );
}
