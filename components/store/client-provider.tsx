import { useEffect, type ReactNode } from "react";
import type { Client } from "./client";
import { ClientContext } from "./context";

/** Makes `client` the only source of state for the views inside. */
export function ClientProvider({ client, children }: { client: Client; children: ReactNode }): ReactNode {
  useEffect(() => client.open(), [client]);
  return <ClientContext value={client}>{children}</ClientContext>;
}
