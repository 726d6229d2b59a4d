import { type Fields, text, time, withLowerCaseKeys, words } from "@/lib/base/fields";
import { clipped, oneLine } from "@/lib/base/words";
import { type Handoff, idNamedBy } from "./handoff";
import { localDay, slugify } from "./template";

const FILE_NAME = /^(\d{4}-\d\d-\d\d)-(.+?)-to-(.+)\.md$/i;
const REPLY_LINE = /^[\s>*_-]*(?:in[ _-]reply[ _-]to|reply[ _-]to|answers|re)\b.*?(\d{4}-\d\d-\d\d-[^\s`()[\]]+\.md)/im;

type Heading = Pick<Handoff, "from" | "to" | "topic" | "at" | "answers">;

interface SavedFile {
  name: string;
  fields: Fields;
  body: string;
  modified: Date;
}

/** From the front matter, and from the file's name where that is silent. Null for a file that is no handoff. */
export function parseHeading({ name, body, modified, ...file }: SavedFile, seats: readonly string[]): Heading | null {
  const fields = withLowerCaseKeys(file.fields);
  const [, day, sender = "", rest = ""] = FILE_NAME.exec(name) ?? [];
  const recipient = seatOpening(rest, seats) ?? rest.split("-", 1)[0] ?? "";
  const from = text(fields, "from") ?? seats.find((seat) => slugify(seat) === slugify(sender)) ?? sender;
  const to = text(fields, "to") ?? recipient;
  if (!from || !to) return null;
  const topic = words(fields, "topic") ?? (rest.slice(recipient.length + 1).replaceAll("-", " ") || name);
  const answers = text(fields, "in_reply_to", "reply_to", "answers") ?? REPLY_LINE.exec(body)?.[1];
  const date = text(fields, "date") ?? day;
  return {
    from: clipped(oneLine(from), 64).toUpperCase(),
    to: clipped(oneLine(to), 64).toUpperCase(),
    topic: clipped(oneLine(topic), 300),
    // A bare day cannot order one day's handoffs, and the file's own time can.
    at: (date === localDay(modified) ? null : time({ date }, "date")) ?? modified.toISOString(),
    answers: answers ? idNamedBy(answers) : null,
  };
}

/** Hyphens part both seats and words, so the longest known seat decides where the topic starts. */
function seatOpening(rest: string, seats: readonly string[]): string | undefined {
  return seats
    .filter((seat) => `${slugify(rest)}-`.startsWith(`${slugify(seat)}-`))
    .sort((a, b) => b.length - a.length)[0];
}
