import { Refusal } from "@/lib/base/refusal";
import { didYouMean } from "@/lib/base/suggest";
import { listed } from "@/lib/base/words";
import type { Envelope, EnvelopeType } from "./envelope";
import type { Names, OfType } from "./envelope-index";
import type { Envelopes } from "./envelopes";
import { isFinished } from "./folders";
import { shortId } from "./names";

/** Finds the one file that a person means by a path, file name, id, short number or the start of a random id. */
export function findEnvelope<Type extends EnvelopeType>(
  envelopes: Envelopes,
  type: Type,
  wanted: string,
  retired?: Names,
): OfType<Type> {
  const noun = type.toLowerCase();
  const typed = wanted.toLowerCase().replaceAll("\\", "/");
  const name = typed.replace(/^.*\//, "").replace(/\.md$/, "");
  const candidates = envelopes.namedLike(type, name);
  const fitting = (fits: (file: (typeof candidates)[number]) => boolean): OfType<Type>[] =>
    candidates.filter(fits).flatMap(({ path }) => (envelopes.at(path) as OfType<Type> | undefined) ?? []);
  const numbered = (): OfType<Type>[] => fitting(({ id }) => hasShortId(id, name));
  const isInHand = (file: Envelope): boolean => file.type === "TASK" && !isFinished(file) && !retired?.has(file.name);
  const ways: (() => OfType<Type>[])[] = [
    () => fitting(({ path }) => `/${typed}`.endsWith(`/${path.toLowerCase()}`)),
    () => fitting((file) => file.name.toLowerCase() === name),
    () => fitting(({ id }) => id.toLowerCase() === name),
    // Numbers start again each day, so a task in hand is meant before a finished one, and that before an archived one.
    () => withCopies(numbered(), isInHand),
    () => numbered().filter(({ archived }) => !archived),
    numbered,
    () => fitting(({ id }) => beginsRandomId(name, id)),
  ];
  for (const way of ways) {
    const [found, ...others] = way();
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

/** A task that also lies in done, or shares its id with one that does, must not pass for the only one. */
function withCopies<File extends Envelope>(files: File[], isWanted: (file: File) => boolean): File[] {
  const ids = new Set(files.filter(isWanted).map(({ id }) => id));
  return files.filter(({ id, archived }) => ids.has(id) && !archived);
}

function hasShortId(id: string, typed: string): boolean {
  const short = shortId(id).toLowerCase();
  return short === typed.padStart(3, "0") || id.endsWith(`-${typed}`);
}

/** As with a commit's hash, four digits are the fewest. */
function beginsRandomId(typed: string, id: string): boolean {
  const digits = /^(?:[a-z]+-)?([0-9a-f]{4,})$/.exec(typed)?.[1];
  return digits !== undefined && /-([0-9a-f]{32})$/.exec(id)?.[1]?.startsWith(digits) === true;
}
