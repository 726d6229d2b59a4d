import { useEffect, type ReactNode } from "react";
import type { Client } from "./client";
import { ClientContext } from "./context";
import { createLiveRuns, type LiveRuns, LiveRunsContext } from "./live-runs";

/** A check that is running can still be read and stopped after a visit to another workspace. */
const runs = new WeakMap<Client, LiveRuns>();

function getLiveRuns(client: Client): LiveRuns {
  const found = runs.get(client) ?? createLiveRuns(client);
  runs.set(client, found);
  return found;
}

/** Makes `client` the only source of state for the views inside. */
export function ClientProvider({ client, children }: { client: Client; children: ReactNode }): ReactNode {
  useEffect(() => client.open(), [client]);
  return (
    <ClientContext value={client}>
      <LiveRunsContext value={getLiveRuns(client)}>{children}</LiveRunsContext>
    </ClientContext>
  );
}
