import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { stringify } from "safe-stable-stringify";

/** SHA-256 of a value's JSON with sorted keys, so key order never changes it. */
export function hashValue(value: unknown): string {
  return bytesToHex(sha256(stringify(value) ?? "null"));
}
