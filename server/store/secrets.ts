import { MASK, maskSecrets } from "@/lib/activity/secrets";
import { envSecrets } from "./env-secrets";

/** Fields that identify things. They are compared and looked up, so they must stay exact. */
const NAMES = new Set(
  "id type kind at agent alias seat task fact name path paths cwd folder worktree transcript commit commits tips contents digest contract baseline".split(
    " ",
  ),
);
/** A long run with digits and letters of both cases: worth the time that secretlint takes to load. */
const LONG_RUN = /[\w+=]{32,}/g;

/**
 * A text, or all the text in a JSON value, as it may be stored or passed on: without the values in the `.env` files of
 * these folders, and without anything that has the form of a secret.
 */
export async function masked<Value>(value: Value, ...folders: string[]): Promise<Value> {
  return withoutLinted(maskedAtOnce(value, ...folders));
}

/** As many lines as were given. Of a secret that spans several, each is masked whole. */
export async function maskedLines(lines: readonly string[], ...folders: string[]): Promise<string[]> {
  const clean = (await masked(lines.join("\n"), ...folders)).split("\n");
  if (clean.length === lines.length) return clean;
  const harmless = new Set(clean);
  return lines.map((line) => (line === "" || harmless.has(line) ? line : MASK));
}

/** The half of `masked` that has to wait. */
export async function withoutLinted<Value>(value: Value): Promise<Value> {
  const suspects = new Set<string>();
  mapText(value, (text) => {
    if (text.length >= 32 && text.match(LONG_RUN)?.some(looksRandom)) suspects.add(text);
    return text;
  });
  if (suspects.size === 0) return value;
  const { lintSecrets } = await import("./secretlint");
  const found: string[] = [];
  for (const text of suspects)
    for (const { range } of await lintSecrets(text)) found.push(...(text.slice(...range).match(/\S{32,}/g) ?? []));
  const secrets = found.filter((secret) => !secret.includes("://"));
  return mapText(value, (text) => without(secrets, text));
}

/** For code that cannot wait. It leaves out secretlint, and so a few rare kinds of token. */
export function maskedAtOnce<Value>(value: Value, ...folders: string[]): Value {
  const known = envSecrets(folders);
  return mapText(value, (text) => without(known, maskSecrets(text)));
}

function looksRandom(run: string): boolean {
  return /\d/.test(run) && /[a-z]/.test(run) && /[A-Z]/.test(run);
}

function without(secrets: readonly string[], text: string): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}

function mapText<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapText(item, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([key, item]) => [key, NAMES.has(key) ? item : mapText(item, change)]);
  return Object.fromEntries(fields) as Value;
}
