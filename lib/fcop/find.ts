import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { listed } from "@/lib/base/words";
import type { Envelope, EnvelopeType } from "./envelope";
import type { Envelopes, OfType } from "./envelopes";
import { shortId } from "./names";

/** Finds the one file that a person means by a path, file name, id, short number or the start of a random id. */
export function findEnvelope<Type extends EnvelopeType>(
  envelopes: Envelopes,
  type: Type,
  wanted: string,
): OfType<Type> {
  const noun = type.toLowerCase();
  const typed = wanted.toLowerCase().replaceAll("\\", "/");
  const name = typed.replace(/^.*\//, "").replace(/\.md$/, "");
  const ways: ((envelope: Envelope) => boolean)[] = [
    ({ path }) => `/${typed}`.endsWith(`/${path.toLowerCase()}`),
    (envelope) => envelope.name.toLowerCase() === name,
    ({ id }) => id.toLowerCase() === name,
    // Numbers start again each day, so an open file is meant before an archived one.
    (envelope) => !envelope.archived && hasShortId(envelope, name),
    (envelope) => hasShortId(envelope, name),
    ({ id }) => beginsRandomId(name, id),
  ];
  const candidates = envelopes.namedLike(type, name);
  for (const way of ways) {
    const [found, ...others] = candidates.filter(way);
    if (!found) continue;
    if (others.length === 0) return found;
    const paths = [found, ...others].map(({ path }) => path);
    const isDoubled = others.every((other) => other.name === found.name);
    throw new Refusal(
      "ambiguous",
      `"${wanted}" fits several ${noun}s: ${listed(paths, 5)}. Give its id or path.`,
      isDoubled ? "STATE_AMBIGUOUS" : undefined,
    );
  }
  const ids = envelopes.all(type).map(({ id }) => id);
  throw new Refusal(
    "not_found",
    `There is no ${noun} "${wanted}".${didYouMean(name, ids)} See \`holdpoint ${noun} list --all\`.`,
    "RELATION_INVALID",
  );
}

function hasShortId({ id }: Envelope, typed: string): boolean {
  const short = shortId(id).toLowerCase();
  return short === typed.padStart(3, "0") || id.endsWith(`-${typed}`);
}

/** As with a commit's hash, four digits are the fewest. */
function beginsRandomId(typed: string, id: string): boolean {
  const digits = /^(?:[a-z]+-)?([0-9a-f]{4,})$/.exec(typed)?.[1];
  return digits !== undefined && /-([0-9a-f]{32})$/.exec(id)?.[1]?.startsWith(digits) === true;
}
