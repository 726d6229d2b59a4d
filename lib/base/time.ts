import { time } from "./fields";
import { Refusal } from "./refusal";

const UNITS: [spelling: RegExp, ms: number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
  [/^(w|wks?|weeks?)$/, 604_800_000],
];
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const AMOUNT = /(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?/g;

/** A time as a person types it: an age (`90m`, `2 hours ago`), a day and a clock (`yesterday 5pm`), or a date. */
export function timeTyped(typed: string, now: Date): string {
  const words = typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
  const at = (ageIn(words, now) ?? dayAndClockIn(words, now))?.toISOString() ?? dateIn(words);
  if (at) return at;
  throw new Refusal(
    "usage",
    `"${typed}" is not a time. Write it as 2026-08-05, 2026-08-05 13:00, 13:00, yesterday, or an age such as 2h.`,
  );
}

function ageIn(words: string, now: Date): Date | null {
  if (words === "now") return now;
  const age = words.replace(/ ago$/, "").replace(/^(an?|last) /, "1");
  if (!age || age.replace(AMOUNT, "")) return null;
  const parts = [...age.matchAll(AMOUNT)].map(
    ([, amount, unit = ""]) => Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? NaN),
  );
  const at = new Date(parts.reduce((earlier, ms) => earlier - ms, now.getTime()));
  return Number.isNaN(at.getTime()) ? null : at;
}

/** A clock alone, or a weekday, is the latest one that has passed. */
function dayAndClockIn(words: string, now: Date): Date | null {
  const [, last, day, clock] = /^(last )?(?:([a-z]+)(?: |$))?(?:at )?(\d.*)?$/.exec(words) ?? [];
  const daysBack = day ? daysSince(day, now, Boolean(last)) : 0;
  const minutes = clock ? minutesIn(clock) : 0;
  if (!(day ?? clock) || daysBack === null || minutes === null) return null;
  const on = (back: number): Date => new Date(now.getFullYear(), now.getMonth(), now.getDate() - back, 0, minutes);
  return !day && on(0) > now ? on(1) : on(daysBack);
}

function daysSince(day: string, now: Date, beforeToday: boolean): number | null {
  if (day === "today") return 0;
  if (day === "yesterday") return 1;
  const weekday = WEEKDAYS.findIndex((name) => day.length >= 3 && name.startsWith(day));
  if (weekday < 0) return null;
  return (now.getDay() - weekday + 7) % 7 || (beforeToday ? 7 : 0);
}

/** A bare number is no clock: `2` could as well be an age without its unit. */
function minutesIn(clock: string): number | null {
  const [, hour, minute, half] = /^(\d\d?)(?::([0-5]\d))? ?(am|pm)?$/.exec(clock) ?? [];
  if (!(minute ?? half) || Number(hour) > (half ? 12 : 23)) return null;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  return hours * 60 + Number(minute ?? 0);
}

function dateIn(words: string): string | null {
  return time({ typed: words.toUpperCase() }, "typed");
}

/** By this machine's clock and with no zone, as "2026-08-05T13:08:10". */
export function localIsoTime(at: Date): string {
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
