import os from "node:os";
import { hashValue } from "@/lib/base/digest";
import { tokenFor } from "@/server/system/token";

export function machineName(): string {
  return (process.env.HOLDPOINT_MACHINE?.trim() || os.hostname() || "unnamed").slice(0, 255);
}

/** Outlasts a restart, and differs between two machines of one name, since each has a secret of its own. */
export function machineKey(): string {
  return hashValue(tokenFor(`machine\0${machineName()}`)).slice(0, 12);
}
