import fs from "node:fs";
import { ifPresent, replace } from "./files";

/** Writes a file of the person's. It may hold keys, so it is never open to more users than it was. */
export function rewrite(file: string, text: string): void {
  const mode = ifPresent(() => fs.statSync(file).mode) ?? undefined;
  replace(file, text, mode);
  // A new file's mode loses what the umask takes.
  if (mode !== undefined) fs.chmodSync(file, mode);
}
