import clsx from "clsx";
import { useEffect, useMemo, type ReactNode } from "react";
import { createLiveRuns } from "@/components/checks/live-runs";
import { LiveRunsContext } from "@/components/checks/use-live-run";
import type { Client } from "@/components/store/client";
import { ClientContext, useFeed } from "@/components/store/context";
import { ConnectionBanner, FirstConnection } from "./connection";
import { CreateWorkspace } from "./create-workspace";
import { Header } from "./header";
import { CurrentView } from "./views";

/** The whole page, over any source of state. */
export function Dashboard({ client }: { client: Client }): ReactNode {
  const liveRuns = useMemo(() => createLiveRuns(client), [client]);
  useEffect(() => client.open(), [client]);
  return (
    <ClientContext value={client}>
      <LiveRunsContext value={liveRuns}>
        <div className="flex min-h-dvh flex-col lg:h-dvh lg:min-h-160">
          <Screen />
        </div>
      </LiveRunsContext>
    </ClientContext>
  );
}

function Screen(): ReactNode {
  const info = useFeed((feed) => feed.snapshot?.state.info);
  const stale = useFeed((feed) => feed.link !== "live");
  return (
    <>
      <title>{info ? `${info.name} · Holdpoint` : "Holdpoint"}</title>
      {info ? (
        <>
          <Header info={info} />
          <ConnectionBanner />
          <main data-stale={stale} className={clsx("flex min-h-0 flex-1 flex-col", stale && "opacity-60 grayscale")}>
            {info.format === null ? <CreateWorkspace root={info.root} /> : <CurrentView />}
          </main>
        </>
      ) : (
        <FirstConnection />
      )}
    </>
  );
}
