/** A parsed object. In front matter every scalar is read as text, so that no id or hash is retyped. */
export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function withLowerCaseKeys(fields: Fields): Fields {
  if (Object.keys(fields).every((key) => key === key.toLowerCase())) return fields;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
}

/** A key's value as a list, whether it was written as one or as many. */
export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export function texts(value: unknown): string[] {
  return asList(value)
    .map(scalarText)
    .filter((item) => item !== null);
}

/** The first of several spellings of a key that has a value. */
export function text(fields: Fields, ...keys: string[]): string | null {
  for (const key of keys) {
    const value = fields[key];
    const found = Array.isArray(value) ? texts(value)[0] : scalarText(value);
    if (found) return found;
  }
  return null;
}

/** Like `text`, for keys that hold a person's words, where "null" and "~" are words too. */
export function words(fields: Fields, ...keys: string[]): string | null {
  const written = keys.map((key) => fields[key]).find((value) => typeof value === "string" && value.trim());
  return text(fields, ...keys) ?? (typeof written === "string" ? written.trim() : null);
}

function scalarText(value: unknown): string | null {
  if (typeof value !== "string") return null;
  const trimmed = value.trim();
  return trimmed.length <= "null".length && /^(?:|~|null)$/i.test(trimmed) ? null : trimmed;
}

/** As `toISOString` writes it, on a day that every year has. */
const CANONICAL_TIME =
  /^\d{4}-(?!02-(?:29|3)|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** Only year-first dates: 01/02/2026 could be either month. A time without a zone is local, as FCoP writes it. */
export function time(fields: Fields, ...keys: string[]): string | null {
  const written = text(fields, ...keys);
  if (written === null || CANONICAL_TIME.test(written)) return written;
  const [, year, month, day, clock] = /^(\d{4})[-/.年]?(\d\d?)[-/.月]?(\d\d?)日?(?:[T ]+(.+))?$/.exec(written) ?? [];
  if (!year || !month || !day) return null;
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const parsed = new Date(`${date}T${clock?.replace(/^\d:/, "0$&").replaceAll(" ", "") ?? "00:00"}`);
  return Number.isNaN(parsed.getTime()) ? null : parsed.toISOString();
}
