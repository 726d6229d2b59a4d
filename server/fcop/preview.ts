import { Refusal } from "@/lib/base/refusal";
import type { Envelope, EnvelopeType } from "@/lib/fcop/envelope";
import { parseName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import type { NewFile } from "./format";
import { splitFrontMatter } from "./front-matter";

/** Reads a planned file as it will be read from disk, and refuses one that would not read back. */
export function previewEnvelope<Type extends EnvelopeType>(
  type: Type,
  { name, step }: NewFile,
): Extract<Envelope, { type: Type }> {
  const parsed = parseName(`${name}.md`);
  const envelope =
    parsed &&
    parseEnvelope({
      path: step.path,
      name: parsed,
      place: { stage: "inbox", archived: false },
      modifiedAt: new Date().toISOString(),
      ...splitFrontMatter(step.text),
    });
  if (envelope?.type !== type || envelope.fault) {
    throw new Refusal("usage", `That text cannot be stored in an FCoP file: ${envelope?.fault ?? name}.`);
  }
  return envelope as Extract<Envelope, { type: Type }>;
}
