import fs from "node:fs";
import { largerThan } from "@/lib/base/limits";
import { ifPresent } from "./files";

/** Why a file is too large to read. Null if it is not, or is not there. */
export function sizeFault(file: string, mostBytes: number): string | null {
  const size = ifPresent(() => fs.statSync(file).size) ?? 0;
  return size > mostBytes ? `The file is ${largerThan(mostBytes)}` : null;
}
