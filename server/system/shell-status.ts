import os from "node:os";
import { hasCode } from "./files";

/** The status that a shell gives a program which ended so. */
export function statusAfter(code: number | null, signal: NodeJS.Signals | null): number {
  return code ?? 128 + (signal ? os.constants.signals[signal] : 0);
}

/** What a shell says of a program that could not be started. */
export function failedStart(program: string, error: Error): { status: number; message: string } {
  return hasCode(error, "ENOENT")
    ? { status: 127, message: `${program}: command not found` }
    : { status: 126, message: error.message };
}
