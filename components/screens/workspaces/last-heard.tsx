import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { Listing } from "@/lib/api/messages";

export function LastHeard({ listing: { lastHeard } }: { listing: Listing }): ReactNode {
  if (!lastHeard) return "Last heard at an unknown time";
  return (
    <>
      Last heard <Time at={lastHeard} seconds />
    </>
  );
}
