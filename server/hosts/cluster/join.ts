import colors from "picocolors";
import { machineKey, machineName } from "@/server/watch/machine";
import type { Workspaces } from "@/server/watch/workspaces";
import { parseRedisAddress } from "./address";
import { RedisBus } from "./bus";
import { Cluster } from "./cluster";

/** Checks the URL, and connects to nothing until the cluster is opened. */
export function clusterAt(url: string, workspaces: Workspaces, readOnly: string | null): Cluster {
  const bus = new RedisBus(parseRedisAddress(url), (news) => console.error(colors.dim(news)));
  // The checks that this server runs are agents' code, and must not inherit the password.
  delete process.env.HOLDPOINT_REDIS;
  return new Cluster(bus, { machine: { key: machineKey(), name: machineName() }, workspaces, readOnly });
}
