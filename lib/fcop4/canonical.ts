import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { configure } from "safe-stable-stringify";

const stringify = configure({ deterministic: byCodePoint });

/** Python's order. JavaScript's compares UTF-16 units, and differs above U+FFFF. */
export function byCodePoint(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

export function canonicalJson(value: object): string {
  return stringify(value) ?? "";
}

export function sha(content: string | Uint8Array): string {
  return bytesToHex(sha256(content));
}

export function canonicalDigest(value: object): string {
  return sha(canonicalJson(value));
}

/** A caller's text as FCoP stores and hashes it. */
export function normalText(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Surrogate}/gu, "\ufffd")
    .normalize("NFC");
}

export function normalBody(body: string): string {
  return `${normalText(body).replace(/(?<!\n)\n+$/, "")}\n`;
}

export function sortedSet(texts: readonly string[]): string[] {
  return [...new Set(texts.map(normalText))].toSorted(byCodePoint);
}

/** As Python writes it, so that the reference's rewrite of a header changes nothing. */
export function timestamp(at: Date): string {
  return at.toISOString().replace(".000Z", "+00:00").replace("Z", "000+00:00");
}
