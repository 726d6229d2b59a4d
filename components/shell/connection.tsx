import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useFeed } from "@/components/store/context";
import { EmptyState } from "@/components/ui/empty-state";

function Advice(): ReactNode {
  return (
    <>
      This page keeps trying. If it does not connect, open the address that <code>holdpoint</code> printed when it
      started.
    </>
  );
}

export function LinkIndicator(): ReactNode {
  const live = useFeed((feed) => feed.link === "live");
  return (
    <output aria-label="Connection" className="flex items-center gap-1.5 px-1 text-xs font-medium">
      {live ? <span className="size-2 rounded-full bg-accent" /> : <Unplug className="text-caution" />}
      {live ? "Live" : "Offline"}
    </output>
  );
}

export function ConnectionBanner(): ReactNode {
  const live = useFeed((feed) => feed.link === "live");
  if (live) return null;
  return (
    <p role="alert" className="sticky top-0 z-10 flex gap-2 border-b bg-caution-wash px-4 py-2 text-caution">
      <Unplug className="mt-0.5" />
      <span>
        <strong className="font-semibold">Connection lost. What you see may be out of date.</strong> <Advice />
      </span>
    </p>
  );
}

/** The page before its first snapshot. */
export function FirstConnection(): ReactNode {
  const connecting = useFeed((feed) => feed.link === "connecting");
  return (
    <main className="flex flex-1">
      {connecting ? (
        <p className="m-auto text-muted">Connecting…</p>
      ) : (
        <EmptyState icon={Unplug} title="Cannot reach Holdpoint">
          <p>
            <Advice />
          </p>
        </EmptyState>
      )}
    </main>
  );
}
