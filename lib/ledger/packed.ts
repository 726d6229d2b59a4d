/** Many texts in one run of bytes, which loads at once. Only those that are asked for are decoded. */
export interface Packed {
  bytes: Uint8Array;
  ends: Uint32Array;
}

const decoder = new TextDecoder();

export function pack(texts: readonly string[]): Packed {
  // UTF-8 takes at most three bytes for a code unit.
  const room = new Uint8Array(3 * texts.reduce((sum, { length }) => sum + length, 0));
  const encoder = new TextEncoder();
  let end = 0;
  const ends = Uint32Array.from(texts, (text) => (end += encoder.encodeInto(text, room.subarray(end)).written));
  return { bytes: room.slice(0, end), ends };
}

export function textAt({ bytes, ends }: Packed, index: number): string {
  return decoder.decode(bytes.subarray(ends[index - 1] ?? 0, ends[index]));
}
