import { DAY_MS } from "@/lib/base/duration";
import { time } from "@/lib/base/fields";
import { lazy } from "@/lib/base/lazy";
import { ENVELOPE_TYPES, type EnvelopeType } from "./envelope";

export interface EnvelopeName {
  type: EnvelopeType;
  name: string;
  id: string;
  sender: string | null;
  recipient: string | null;
  slot: string | null;
}

const ROLE = String.raw`[A-Z][A-Z0-9_]*(?:-[A-Z0-9][A-Z0-9_]*)*`;
const SLOT = String.raw`[A-Z0-9][A-Z0-9_]*(?:-[A-Z0-9][A-Z0-9_]*)*`;
const ROUTE = new RegExp(
  String.raw`^(?<sender>${ROLE}(?:\.${SLOT})?)(?:-to-(?<recipient>${ROLE}|assignee)(?:\.(?<slot>${SLOT}))?)?(?:$|[^A-Za-z0-9])`,
);
const NUMBERED = /^[A-Z]+-\d{8}-[A-Z]?\d+/i;

const FILE_NAMES = ENVELOPE_TYPES.map((type) => ({ type, pattern: new RegExp(`^${type}-.+\\.md$`, "i") }));
export const SEAT_NAME = new RegExp(`^${ROLE}(?:\\.${SLOT})?$`);

/** Envelopes are told from other documents by name alone: role documents have FCoP front matter too. */
export function envelopeType(fileName: string): EnvelopeType | null {
  for (const { type, pattern } of FILE_NAMES) if (pattern.test(fileName)) return type;
  return null;
}

export function parseName(fileName: string): EnvelopeName | null {
  const type = envelopeType(fileName);
  if (!type) return null;
  const name = fileName.slice(0, -".md".length);
  const number = NUMBERED.exec(name)?.[0];
  const route = number && name[number.length] === "-" ? ROUTE.exec(name.slice(number.length + 1))?.groups : undefined;
  return {
    type,
    name,
    id: type === "REVIEW" || !number ? name : number.toUpperCase(),
    sender: route?.sender ?? null,
    recipient: route?.recipient ?? null,
    slot: route?.slot ?? null,
  };
}

export function idFromName(name: string): string {
  return NUMBERED.exec(name)?.[0].toUpperCase() ?? name;
}

/** The task that an id, file name or path names, as an id or a file name without `.md`. */
export function taskNameIn(reference: string): string | null {
  const path = reference.trim();
  const last = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  return /^TASK-\S/i.test(last) ? last.replace(/\.md$/i, "") : null;
}

export function taskIdsIn(text: string): string[] {
  const ids = text.match(/\bTASK-(?:\d{8}-[A-Z]?\d+|[0-9a-f]{32})\b/gi) ?? [];
  return [...new Set(ids.map(idFromName))];
}

/** The highest number of the day plus one, over every folder: the lowest free one would repeat ids. */
export function nextId(type: EnvelopeType, day: string, names: Iterable<string>): string {
  const prefix = `${type}-${day}-`;
  let highest = 0;
  for (const name of names) {
    if (name.slice(0, prefix.length).toUpperCase() !== prefix) continue;
    highest = Math.max(highest, Number.parseInt(name.slice(prefix.length), 10) || 0);
  }
  return prefix + String(highest + 1).padStart(3, "0");
}

/** "019" for TASK-20260805-019; the first digits of an FCoP 4 id. */
export function shortId(id: string): string {
  return (id.split("-").at(-1) ?? id).slice(0, 8);
}

/** TASK-d85ae47f for a random id, which commands accept too. Any other id is kept whole. */
export function abbreviated(id: string): string {
  return id.replace(/^([A-Z]+-[0-9a-f]{8})[0-9a-f]{24}$/, "$1");
}

/** In the order they were written: by day and number, or by time where names have neither. */
export function byWriting(a: Written, b: Written): number {
  const order = ({ name, createdAt }: Written): string => (NUMBERED.test(name) ? name : (createdAt ?? name));
  return collator().compare(order(a), order(b));
}

interface Written {
  name: string;
  createdAt: string | null;
}

const collator = lazy(() => new Intl.Collator("en", { numeric: true }));

/** When a file that states no time was written. A copy or a clone resets its time on disk, but not the day in its name. */
export function writtenAt({ name, createdAt, modifiedAt }: Written & { modifiedAt: string }): string {
  if (createdAt !== null) return createdAt;
  const day = time({ day: /-(\d{8})-/.exec(name)?.[1] }, "day");
  const wasCopied = day !== null && Date.parse(modifiedAt) - Date.parse(day) > 2 * DAY_MS;
  return wasCopied ? day : modifiedAt;
}
