import { useEffect, useMemo, type ReactNode } from "react";
import { createLiveRuns } from "@/components/checks/live-runs";
import { LiveRunsContext } from "@/components/checks/use-live-run";
import type { Client } from "@/components/store/client";
import { ClientContext } from "@/components/store/context";

/** Makes `client` the only source of state for the views inside. */
export function ClientProvider({ client, children }: { client: Client; children: ReactNode }): ReactNode {
  const liveRuns = useMemo(() => createLiveRuns(client), [client]);
  useEffect(() => client.open(), [client]);
  return (
    <ClientContext value={client}>
      <LiveRunsContext value={liveRuns}>{children}</LiveRunsContext>
    </ClientContext>
  );
}
