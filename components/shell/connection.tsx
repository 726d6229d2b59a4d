import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { LastHeard } from "@/components/screens/workspaces/last-heard";
import { useFeed } from "@/components/store/context";
import { useOwnWorkspace, useWorkspaces } from "@/components/store/workspaces";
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

/** Says which link is down: the page's to its server, or that server's to the workspace's machine. */
export function ConnectionBanner(): ReactNode {
  const { link, redis } = useWorkspaces();
  const own = useOwnWorkspace();
  if (link !== "live") {
    return (
      <Banner title="Connection lost. What you see may be out of date.">
        <Advice />
      </Banner>
    );
  }
  if (!own || own.online) return null;
  return (
    <Banner title={`${own.machine} is offline.`}>
      <LastHeard listing={own} />. This is how {own.name} stood then, and actions are off until it is back.
      {redis === "lost" && " This server cannot reach Redis, and keeps trying."}
    </Banner>
  );
}

function Banner({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p role="alert" className="sticky top-0 z-10 flex gap-2 border-b bg-caution-wash px-4 py-2 text-caution">
      <Unplug className="mt-0.5" />
      <span>
        <strong className="font-semibold">{title}</strong> {children}
      </span>
    </p>
  );
}

/** The page before its first snapshot. */
export function FirstConnection({ failed }: { failed: boolean }): ReactNode {
  if (!failed) return <p className="m-auto text-muted">Connecting…</p>;
  return (
    <EmptyState icon={Unplug} title="Cannot reach Holdpoint">
      <p>
        <Advice />
      </p>
    </EmptyState>
  );
}
