import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { stringify } from "safe-stable-stringify";

/** SHA-256 of a value's JSON with sorted keys, so key order never changes it. */
export function hashValue(value: unknown): string {
  return hashText(stringify(value) ?? "null");
}

export function hashText(text: string): string {
  return bytesToHex(sha256(text));
}

/** Tells one version of a value from the next, far faster than `hashValue`. It is no proof: a match can be forged. */
export function quickHash(value: unknown): string {
  const text = JSON.stringify(value);
  // FNV-1a, 32 bits.
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
