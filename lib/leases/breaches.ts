import type { Action, Reading } from "@/lib/policy/action";
import { isInProject } from "@/lib/policy/breaches-of-paths";
import type { Breach } from "@/lib/policy/verdict";
import { heldBy } from "./advice";
import { dutyObjection } from "./duties";
import type { Lease } from "./lease";
import { coversFile, pathsOverlap } from "./overlap";
import { resourceObjections } from "./resources";
import type { LeaseSettings } from "./settings";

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
    ...breachesOf("leased", touched.map(heldBy)),
    ...breachesOf("resource", resourceObjections(action, reading.addresses, agent, leases, settings)),
    ...breachesOf(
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

function breachesOf(kind: Breach["kind"], reasons: (string | null)[]): Breach[] {
  return reasons.flatMap((reason) => (reason ? [{ kind, reason }] : []));
}
