import { X509Certificate } from "node:crypto";
import { generate } from "selfsigned";
import { userFile } from "@/server/system/token";

/** The most that Apple's systems accept. */
const VALID_DAYS = 825;

/** A key and its self-signed certificate, as one PEM text. It is kept, so that a browser asks about it once. */
export function certificate(): string {
  return userFile("certificate.pem", () => {
    const extensions = [{ name: "extKeyUsage", serverAuth: true }];
    const made = generate([{ name: "commonName", value: "Holdpoint" }], {
      keySize: 2048,
      algorithm: "sha256",
      days: VALID_DAYS,
      extensions,
    });
    return `${made.cert}\n${made.private}`;
  });
}

export function fingerprint(): string {
  return new X509Certificate(certificate()).fingerprint256;
}
