import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as toml from "smol-toml";
import { sourceChange, type Split, testChange } from "./split";

type Table = Record<string, unknown>;

/** A file that describes a package, and may configure its checks too. */
interface Manifest {
  parse(text: string): unknown;
  print(document: unknown): string;
  /** Whether the value under these keys, joined by dots, configures a check. */
  isCheckSetting(key: string, value: unknown): boolean;
}

const PACKAGE_KEY =
  /^(jest|mocha|vitest|ava|tap|c8|nyc|tsd|xo|standard|prettier|stylelint|eslintConfig|eslintIgnore|typeCoverage)$/;
const CHECK_SCRIPT =
  /^scripts\.(pre|post)?(.*[:_-])?(tests?|lint|check|type-?check|types|tsc|cover(age)?|verify|ci)([:_-]|$)/;
const OTHER_SCRIPT = /^scripts\.(pre|post)?(build|release|publish|prepare|pack|version|dev|start|docs)/;
const CHECK_PROGRAM = /\b(jest|vitest|mocha|ava|playwright test|eslint|oxlint|xo|biome|tsd)\b|--test\b|--noEmit\b/;
const PYTHON_TOOL =
  /^tool\.(pytest|ruff|mypy|coverage|pyright|basedpyright|ty|pylint|flake8|black|isort|tox|hatch\.envs|poe|pdm\.scripts)$/;
const CARGO_KEY =
  /^((workspace\.)?lints|test|dev-dependencies|profile\.test|package\.autotests|(lib|bin\.\d+)\.(test|doctest|harness))$/;

const TOML = {
  // Keeps 1 and 1.0 apart.
  parse: (text: string) => toml.parse(text, { integersAsBigInt: true }),
  print: (document: unknown) => toml.stringify(document, { numbersAsFloat: true }),
};

const MANIFESTS = new Map<string, Manifest>([
  [
    "package.json",
    {
      parse: (text): unknown => JSON.parse(text),
      print: (document) => `${JSON.stringify(document, null, 2)}\n`,
      isCheckSetting: (key, value) => PACKAGE_KEY.test(key) || isCheckScript(key, value),
    },
  ],
  ["pyproject.toml", { ...TOML, isCheckSetting: (key) => PYTHON_TOOL.test(key) }],
  ["Cargo.toml", { ...TOML, isCheckSetting: (key) => CARGO_KEY.test(key) }],
]);

export function findManifest(file: string): Manifest | undefined {
  return MANIFESTS.get(path.posix.basename(file));
}

export function splitManifest(manifest: Manifest, before: string, after: string): Split {
  const [old, now] = [read(manifest, before), read(manifest, after)];
  if (!old || !now) return sourceChange(before, after);
  const settings = [old, now].flatMap((document) => listSettings(manifest, document, []));
  const changed = settings.filter((keys) => !isDeepStrictEqual(valueAt(old, keys), valueAt(now, keys)));
  if (changed.length === 0) return sourceChange(before, after);
  const mix = (source: unknown, tests: unknown): unknown =>
    changed.reduce((document, keys) => withValue(document, keys, valueAt(tests, keys)), source);
  const newSourceOldTests = mix(now, old);
  if (isDeepStrictEqual(structuredClone(newSourceOldTests), structuredClone(old))) return testChange(before, after);
  return {
    changesTests: true,
    changesSource: true,
    newSourceOldTests: manifest.print(newSourceOldTests),
    oldSourceNewTests: manifest.print(mix(old, now)),
  };
}

function isCheckScript(key: string, command: unknown): boolean {
  if (!key.startsWith("scripts.") || OTHER_SCRIPT.test(key)) return false;
  return CHECK_SCRIPT.test(key) || (typeof command === "string" && CHECK_PROGRAM.test(command));
}

function read(manifest: Manifest, text: string): Table | undefined {
  try {
    const document = manifest.parse(text.replace(/^\uFEFF/, ""));
    return isTable(document) ? document : undefined;
  } catch {
    return undefined;
  }
}

function listSettings(manifest: Manifest, value: unknown, keys: string[]): string[][] {
  if (manifest.isCheckSetting(keys.join("."), value)) return [keys];
  if (!isTable(value) || keys.length === 3) return [];
  return Object.entries(value).flatMap(([key, inner]) => listSettings(manifest, inner, [...keys, key]));
}

function valueAt(document: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isTable(value) ? value[key] : undefined), document);
}

/** A copy with one value set or, for undefined, removed along with the tables that this empties. */
function withValue(document: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(document)) {
    return document.map((item: unknown, at) => (String(at) === key ? (withValue(item, rest, value) ?? {}) : item));
  }
  // A setting of a `[[bin]]` that is not there.
  if (!isTable(document) && /^\d+$/.test(key)) return document;
  const table = { ...(isTable(document) ? document : {}), [key]: withValue(valueAt(document, [key]), rest, value) };
  const entries = Object.entries(table).filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null;
}
