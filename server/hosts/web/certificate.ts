import { X509Certificate } from "node:crypto";
import { generate } from "selfsigned";
import { DAY_MS } from "@/lib/base/duration";
import { userFile } from "@/server/system/user-file";

/** The most that Apple's systems accept. */
const VALID_DAYS = 825;
const RENEWAL_MS = 60 * DAY_MS;

/** A key and its self-signed certificate, as one PEM text. It is kept, so that a browser asks about it once. */
export function certificate(): string {
  return userFile("certificate.pem", makeCertificate, willLast);
}

function makeCertificate(): string {
  const made = generate([{ name: "commonName", value: "Holdpoint" }], {
    keySize: 2048,
    algorithm: "sha256",
    days: VALID_DAYS,
    extensions: [{ name: "extKeyUsage", serverAuth: true }],
  });
  return `${made.cert}\n${made.private}`;
}

function willLast(pem: string): boolean {
  try {
    return Date.parse(new X509Certificate(pem).validTo) > Date.now() + RENEWAL_MS;
  } catch {
    return false;
  }
}

export function fingerprint(): string {
  return new X509Certificate(certificate()).fingerprint256;
}
