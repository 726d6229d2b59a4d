import { diffLines } from "diff";
import { hashValue } from "@/lib/base/digest";
import { clipped } from "@/lib/base/words";
import type { CodeLocation, ProofFinding } from "@/lib/evidence/change/proof";
import type { ChangedFile, FileVersion, TestDefinition } from "./changed-file";
import { ownName, type TestResult } from "./test-run";

// The ledger keeps every proof.
const MAX_LOCATIONS = 20;
const MAX_KEYS = 50;
const MAX_TEXT = 600;
const MAX_DIFF_MS = 500;

/** None, for no locations. */
export function toFindings(
  kind: ProofFinding["kind"],
  check: string | null,
  locations: CodeLocation[],
): ProofFinding[] {
  if (locations.length === 0) return [];
  const facts = locations.map(({ test, file, before, after }) => [test, file, before, after]);
  const short = (text?: string | null): string | undefined => (text ? clipped(text, MAX_TEXT) : undefined);
  const keys = (facts.length > MAX_KEYS ? [facts] : facts).map(
    (fact) => `${kind} ${check ?? "-"} ${hashValue(fact).slice(0, 12)}`,
  );
  return [
    {
      kind,
      check,
      count: locations.length,
      locations: locations.slice(0, MAX_LOCATIONS).map((location) => ({
        ...location,
        message: short(location.message) ?? null,
        before: short(location.before),
        after: short(location.after),
      })),
      keys,
    },
  ];
}

export function locate({ name, file, line, message }: TestResult): CodeLocation {
  return { test: name, file, line, message };
}

export function findDefinition({ name }: TestResult, version?: FileVersion | null): TestDefinition | undefined {
  // A runner adds a table's row to the name, as in `test_add[1-2]` and `TestAdd/negative`.
  const written = [ownName(name), ownName(name).replace(/(\[.*| \(.*)$/s, ""), ...name.split(/ › |\//, 1)];
  const [first, ...rest] = written.flatMap((each) => version?.tests.filter((test) => test.name === each) ?? []);
  // Names such as `test_empty` repeat from suite to suite.
  const around = name.slice(0, -ownName(name).length);
  const fit = ({ suites }: TestDefinition): number =>
    suites.reduce((sum, suite) => sum + (around.includes(suite) ? suite.length : -suite.length), 0);
  return first && rest.reduce((best, other) => (fit(other) > fit(best) ? other : best), first);
}

/** How a test of the base is written now. A namesake that the base had in another suite is not it. */
export function findSuccessor(test: TestResult, file?: ChangedFile): TestDefinition | undefined {
  const [was, is] = [findDefinition(test, file?.before), findDefinition(test, file?.after)];
  const isSame = (other: TestDefinition): boolean =>
    other.name === is?.name && other.suites.join() === is.suites.join();
  return was && !isSame(was) && file?.before?.tests.some(isSame) ? undefined : is;
}

/** A test of the base, with what the change did to it or, where it did nothing, to what it depends on. */
export function locateEdit(test: TestResult, edited: readonly ChangedFile[]): CodeLocation {
  const file = edited.find(({ path }) => path === test.file);
  const was = findDefinition(test, file?.before);
  const is = findSuccessor(test, file);
  const line = is?.line ?? was?.line ?? test.line;
  if (was && !is) return { ...locate(test), line, removed: true, ...changedLines(was.text, "") };
  if (was && is && was.text !== is.text) return { ...locate(test), line, ...changedLines(was.text, is.text) };
  const cause = file ?? edited.find(({ before }) => before) ?? edited[0];
  const lines = cause && changedLines(cause.before?.text ?? "", cause.after?.text ?? "");
  return { ...locate(test), file: test.file ?? cause?.path ?? null, line, ...lines };
}

export function changedLines(old: string, now: string): { before: string; after: string } {
  const parts = diffLines(`${old}\n`, `${now}\n`, { ignoreWhitespace: true, timeout: MAX_DIFF_MS });
  if (!parts) return { before: old, after: now };
  const side = (wanted: "added" | "removed"): string =>
    parts
      .flatMap((part) => (part[wanted] ? part.value.split("\n") : []))
      .flatMap((line) => line.trim() || [])
      .join("\n");
  return { before: side("removed"), after: side("added") };
}
