/** Text that gives the same bytes when it is saved again, BOM included. Throws where they are not UTF-8. */
export function exactText(bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error("It is not UTF-8 text", { cause });
  }
}
