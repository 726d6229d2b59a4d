import os from "node:os";
import { digestOf } from "@/lib/text/digest";
import { tokenFor } from "./token";

export function machineName(): string {
  return (process.env.HOLDPOINT_MACHINE?.trim() || os.hostname() || "unnamed").slice(0, 255);
}

/** Outlasts a restart, and differs between two machines of one name, since each has a secret of its own. */
export function machineKey(): string {
  return digestOf(tokenFor(`machine\0${machineName()}`)).slice(0, 12);
}
