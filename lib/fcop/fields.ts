/** Front matter, read with every scalar as text so that no id or hash is retyped. */
export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function withLowerCaseKeys(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
}

/** A key's value as a list of texts, whether it was written as one or as many. */
export function texts(value: unknown): string[] {
  return [value]
    .flat()
    .filter((item) => typeof item === "string")
    .map((item) => item.trim())
    .filter((item) => !/^(|~|null)$/i.test(item));
}

/** The first of several spellings of a key that has a value. */
export function text(fields: Fields, ...keys: string[]): string | null {
  return keys.flatMap((key) => texts(fields[key]))[0] ?? null;
}

/** Only year-first dates: 01/02/2026 could be either month. A time without a zone is local, as FCoP writes it. */
export function time(fields: Fields, ...keys: string[]): string | null {
  const [, year, month, day, clock] =
    /^(\d{4})[-/.年]?(\d\d?)[-/.月]?(\d\d?)日?(?:[T ]+(.+))?$/.exec(text(fields, ...keys) ?? "") ?? [];
  if (!year || !month || !day) return null;
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const parsed = new Date(`${date}T${clock?.replace(/^\d:/, "0$&").replaceAll(" ", "") ?? "00:00"}`);
  return Number.isNaN(parsed.getTime()) ? null : parsed.toISOString();
}
