import * as z from "zod";

/** A test, or a piece of code, that a finding is about. */
const locationSchema = z.object({
  /** The test's name. Empty for a whole file or check, and for source. */
  test: z.string(),
  file: z.string().nullable(),
  line: z.number().nullable(),
  /** The test is gone, so `line` is one of the old file. */
  removed: z.boolean().optional(),
  /** How it failed, or what is wrong with it. */
  message: z.string().nullable(),
  /** The lines of a test that the change took out, and those that it put in. */
  before: z.string().optional(),
  after: z.string().optional(),
});

export type CodeLocation = z.output<typeof locationSchema>;

const findingSchema = z.object({
  kind: z.enum([
    "check_failed",
    "already_failing",
    "flaky_tests",
    "tests_lost",
    "tests_bent",
    "tests_not_run",
    "tests_prove_nothing",
    "check_evaded",
    "unfinished",
    "worth_a_look",
    "conflict_markers",
    "proven",
    "hunk_unnoticed",
    "lines_not_run",
  ]),
  check: z.string().nullable(),
  count: z.number(),
  /** The first few of `count`. */
  locations: z.array(locationSchema),
  /** What a judge's answer holds for. */
  keys: z.array(z.string()),
});

export type ProofFinding = z.output<typeof findingSchema>;

/** What running the old and the new tests on the old and the new source showed. */
export const proofSchema = z.object({
  /** Digests of the content that it counts for. */
  contents: z.array(z.string()),
  /** The checks that it covers, and those of them that passed. */
  checks: z.array(z.string()),
  passed: z.array(z.string()),
  changesCode: z.boolean(),
  /** The change edits or deletes a test or a configuration that the base had. */
  editsTests: z.boolean(),
  findings: z.array(findingSchema),
  /** Why some runs could not be made. */
  gaps: z.array(z.string()),
  /** A check passes only with build output of other source, so a pass that a hook saw shows nothing. */
  needsStale: z.boolean().optional(),
  /** With `--deep`: how many hunks its budget left untried. */
  untried: z.number().optional(),
  /** The results of the tests that the report names for its criteria. */
  named: z.record(z.string(), z.enum(["passed", "failed", "skipped", "missing"])),
});

export type Proof = z.output<typeof proofSchema>;

/** "adds tax (`test/cart.test.js:12`)" */
export function describeLocation({ test, file, line }: CodeLocation): string {
  const place = file && `\`${file}${line ? `:${line}` : ""}\``;
  return test ? `"${test.replaceAll("`", "'")}"${place ? ` (${place})` : ""}` : (place ?? "the check as a whole");
}
