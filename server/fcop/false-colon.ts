/** A full-width colon, or a no-break or full-width space after a plain one. */
const FALSE_COLON = /^\s*\w+(?:\uff1a|:[\u00a0\u3000])/;

export const FALSE_COLON_FAULT = "A key ends in a plain colon and a plain space. Type them again";

/** The slip cannot be seen, and YAML parsers blame something else for it. */
export function hasFalseColon(line: string): boolean {
  return FALSE_COLON.test(line);
}
