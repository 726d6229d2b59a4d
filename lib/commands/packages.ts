import * as z from "zod";
import { returning } from "./define";
import { scopeFields } from "./replay";

export interface Package {
  /** A file name for it. */
  name: string;
  base64: string;
  /** The SHA-256 of its manifest, which stands for all that it holds. */
  digest: string;
  files: number;
}

export const packageCommands = {
  package: returning<Package>()({
    summary: "Build an evidence package for a task or a span of time",
    example: "holdpoint export 19 -o evidence.zip",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject(scopeFields),
  }),
};
