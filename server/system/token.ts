import { createHmac, randomBytes } from "node:crypto";
import { userFile } from "./user-file";

/** The same for a project each time, so that an open page gets back in when the server restarts. */
export function tokenFor(root: string): string {
  return createHmac(
    "sha256",
    userFile("secret", () => randomBytes(32).toString("hex")),
  )
    .update(root)
    .digest("base64url");
}
