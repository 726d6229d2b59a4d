/** A file's text, with its BOM. Windows tools save UTF-16, in which a secret read as UTF-8 would pass the scan. */
export function savedText(bytes: Buffer, { fatal = false } = {}): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { ignoreBOM: true, fatal }).decode(bytes);
}
