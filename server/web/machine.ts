import os from "node:os";

export function machineName(): string {
  return process.env.HOLDPOINT_MACHINE?.trim() || os.hostname();
}
