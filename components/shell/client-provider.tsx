import { useEffect, type ReactNode } from "react";
import { createLiveRuns, type LiveRuns } from "@/components/checks/live-runs";
import { LiveRunsContext } from "@/components/checks/use-live-run";
import type { Client } from "@/components/store/client";
import { ClientContext } from "@/components/store/context";

/** A check that is running can still be read and stopped after a visit to another workspace. */
const runs = new WeakMap<Client, LiveRuns>();

function liveRunsOf(client: Client): LiveRuns {
  const found = runs.get(client) ?? createLiveRuns(client);
  runs.set(client, found);
  return found;
}

/** Makes `client` the only source of state for the views inside. */
export function ClientProvider({ client, children }: { client: Client; children: ReactNode }): ReactNode {
  useEffect(() => client.open(), [client]);
  return (
    <ClientContext value={client}>
      <LiveRunsContext value={liveRunsOf(client)}>{children}</LiveRunsContext>
    </ClientContext>
  );
}
