import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod";
import { type PeerMessage, peerMessageSchema } from "@/lib/api/peer";

/** Redis drops a subscriber that has 32 MB waiting, and a large workspace's snapshot comes near that. */
const PACKED_FROM = 16_000;
const MAX_UNPACKED = 400_000_000;

/** The addressee is outside the body, so that other servers need not read it. */
export const packetSchema = z.object({
  version: z.string().regex(/^[\w.+-]{1,40}$/),
  from: z.uuid(),
  to: z.uuid().nullable(),
  body: z.union([z.string(), z.instanceof(Uint8Array)]),
});

/** JSON, as the pages get it. The adapter's own encoding would turn `undefined` into null. */
export function encodeBody(message: PeerMessage): string | Uint8Array {
  const json = JSON.stringify(message);
  return json.length < PACKED_FROM ? json : gzipSync(json, { level: 1 });
}

/** Null for anything that is not a message. */
export function messageIn(body: string | Uint8Array): PeerMessage | null {
  try {
    const json = typeof body === "string" ? body : gunzipSync(body, { maxOutputLength: MAX_UNPACKED }).toString();
    return peerMessageSchema.parse(JSON.parse(json));
  } catch {
    return null;
  }
}
