import type { Place } from "./change/diff";
import { type CodeLocation, describeLocation, type ProofFinding } from "./change/proof";

export const FINDING_TITLES: Record<ProofFinding["kind"], string> = {
  check_failed: "Fails",
  already_failing: "Fails at the base too",
  flaky_tests: "Passes only sometimes",
  tests_lost: "No longer runs",
  tests_bent: "Fails as the base wrote it",
  tests_not_run: "Does not count in any check",
  tests_prove_nothing: "Passes without the change",
  check_evaded: "Evades a check",
  unfinished: "Looks unfinished",
  worth_a_look: "Worth a look",
  conflict_markers: "Holds conflict markers",
  proven: "Fails without the change",
  hunk_unnoticed: "No test notices when this is undone",
  lines_not_run: "No test runs this",
};

export type Concern = CodeLocation & Omit<ProofFinding, "locations">;

export function placeOf({ file, line, removed }: CodeLocation): Place | null {
  return file ? { file, line: (line ?? 0) * (removed ? -1 : 1) } : null;
}

/** Each location that a person should look at, with its finding. Good news is left out. */
export function listConcerns(findings: readonly ProofFinding[]): Concern[] {
  const concerns = findings.flatMap(({ locations, ...found }) =>
    found.kind === "proven" ? [] : locations.map((location) => ({ ...found, ...location })),
  );
  const bent = new Set(concerns.filter(({ kind }) => kind === "tests_bent").map(describeLocation));
  // A failing test that was deleted is both, and its failure and its edit are told once.
  return concerns.map((concern) =>
    concern.kind === "tests_lost" && bent.has(describeLocation(concern))
      ? { ...concern, message: null, before: undefined, after: undefined }
      : concern,
  );
}
