import type { Action, Reading } from "@/lib/activity/action";
import type { Breach } from "@/lib/activity/guard-decision";
import type { Lease } from "@/lib/ledger/leases";
import type { LeaseSettings } from "@/lib/settings/leases";
import { heldBy } from "@/lib/sharing/leases/advice";
import { dutyObjection } from "@/lib/sharing/leases/duties";
import { coversFile, pathsOverlap } from "@/lib/sharing/leases/overlap";
import { resourceObjections } from "@/lib/sharing/leases/resources";
import { isInProject } from "./breaches-of-paths";

/** What an action takes that is another's: leased paths, a resource, or a duty. It runs in every hook call. */
export function leaseBreaches(
  action: Action,
  reading: Reading,
  { agent, seat }: { agent: string; seat: string | null },
  leases: readonly Lease[],
  settings: LeaseSettings,
): Breach[] {
  const touched = leases.filter(
    ({ name, kind, holder }) => holder !== agent && kind !== "resource" && changes(reading, name),
  );
  return [
    ...toBreaches("leased", touched.map(heldBy)),
    ...toBreaches("resource", resourceObjections(action, reading.addresses, agent, leases, settings)),
    ...toBreaches(
      "duty",
      reading.duties.map((duty) => dutyObjection(duty, seat, settings)),
    ),
  ];
}

function changes({ writes, discards }: Reading, leased: string): boolean {
  return [...writes, ...discards.map((path) => ({ path, how: "delete" }))].some(({ path, how }) => {
    if (!isInProject(path)) return false;
    const mayBeFolder = how === "delete" || how === "move" || path === "." || path.endsWith("/");
    return mayBeFolder ? pathsOverlap(leased, path) : coversFile(leased, path);
  });
}

function toBreaches(kind: Breach["kind"], reasons: (string | null)[]): Breach[] {
  return reasons.flatMap((reason) => (reason ? [{ kind, reason }] : []));
}
