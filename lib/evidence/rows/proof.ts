import { groupedBy } from "@/lib/base/lists";
import { capitalised, clipped, code, count, listed, oneLine } from "@/lib/base/words";
import { type Change, currentProof } from "@/lib/evidence/change/change";
import { type CodeLocation, describeLocation, type Proof, type ProofFinding } from "@/lib/evidence/change/proof";
import { isConfigFile, isTestFile } from "@/lib/evidence/change/roles";
import type { Work } from "@/lib/evidence/change/work";
import { buildRow, type EvidenceRow, type Finding, finding, type Notice, question, type RowRule } from "./row";

/** These explain a check's own row. */
const OF_CHECKS = new Set(["check_failed", "already_failing", "flaky_tests"]);
const MAX_QUOTED = 80;

export const proofRows: RowRule = (change, { rows }) => {
  const checks = rows.filter(({ fact }) => fact.startsWith("check:"));
  if (checks.length === 0 || change.settings.proof === "off" || !change.needsProof) return [];
  const proof = currentProof(change);
  const hasCommitRow = rows.some(({ fact }) => fact === "commit");
  const findings = (proof?.findings ?? [])
    .filter(({ kind }) => !OF_CHECKS.has(kind) && !(kind === "conflict_markers" && hasCommitRow))
    .flatMap((found) => toRowFindings(found, change));
  // While a check fails or has not run, its own row says what to do first.
  const isDue = checks.every(
    ({ state, diagnostics, data }) => state === "met" || (data.questions && !diagnostics.some(isOfRun)),
  );
  if (!isDue && findings.length === 0) return [];
  if (proof) return [isDue ? proofRow(proof, findings, change) : buildRow(head(change, []), findings)];
  const isNeeded = editsTests(change.work) || change.settings.proof === "required";
  const missing = finding(
    "proof_missing",
    "The old and new tests have not been compared. A check or a report does that",
  );
  return isNeeded ? [buildRow(head(change, []), [missing])] : [];
};

function isOfRun(diagnostic: string): boolean {
  return ["check_failed", "check_not_run", "check_stale", "exit_unknown"].includes(diagnostic);
}

function head({ reproduce }: Change, proven: string[], changesCode = true): Parameters<typeof buildRow>[0] {
  return {
    fact: "proof",
    expected: "The base's tests still run and pass, and new tests fail without the change",
    source: "holdpoint",
    reproduce: reproduce.proof,
    data: { proven, code: [changesCode ? "changed" : "same"] },
  };
}

function proofRow(proof: Proof, found: Finding[], change: Change): EvidenceRow {
  const { changesCode, contents } = proof;
  // A check that failed for the proof has compared nothing, though another run of it passed.
  const failed = proof.findings.filter(({ kind }) => kind === "check_failed");
  const gaps = [...proof.gaps, ...failed.map(({ check }) => `${check} failed when it was run for that`)];
  const proven = proof.findings.filter(({ kind }) => kind === "proven");
  const isRequired = change.settings.proof === "required" && changesCode && proven.length === 0;
  const findings = [...found];
  if (gaps.length > 0 && (proof.editsTests || proof.needsStale || isRequired)) {
    findings.push(finding("proof_missing", `The old and new tests could not be compared: ${gaps.join("; ")}`));
  } else if (isRequired) {
    const unproven = finding("not_proven", "Proof is required, and no test tells the change from the old code");
    findings.push(question(unproven, [`not_proven ${contents.at(-1)}`], change));
  }
  const whenMet = proven[0]
    ? `${subject(proven[0], "fails", "fail")} on the base, and not now`
    : changesCode
      ? "No test tells the change from the old code"
      : "No code changed";
  return buildRow(head(change, proven.flatMap(names), changesCode), findings, whenMet);
}

function isNotice(kind: ProofFinding["kind"]): kind is "worth_a_look" | "hunk_unnoticed" | "lines_not_run" {
  return kind === "worth_a_look" || kind === "hunk_unnoticed" || kind === "lines_not_run";
}

/** None for what is good news, or only a notice. */
export function toRowFindings(found: ProofFinding, change: Change): Finding[] {
  const { kind, keys } = found;
  if (kind === "proven" || kind === "check_failed" || isNotice(kind)) return [];
  const stated = finding(kind, capitalised(describe(found)), names(found));
  return [stated.state === "question" ? question(stated, keys, change) : stated];
}

function describe(found: ProofFinding): string {
  const { kind, check, locations } = found;
  const [first] = locations;
  const message = first?.message
    ? `: ${clipped(oneLine(first.test ? lead(first.message) : first.message), 160).replaceAll("`", "'")}`
    : "";
  const places = listed(locations.map(describeLocation));
  switch (kind) {
    case "tests_lost":
      return subject(found, "no longer runs", "no longer run");
    case "tests_bent":
      return `As the base wrote ${found.count === 1 ? "it" : "them"}, ${subject(found, "fails", "fail")} on the new source${message}${edit(first)}`;
    case "tests_prove_nothing":
      return `The new tests pass without the change: ${places}`;
    case "tests_not_run":
      if (!check) return `No check runs the tests in ${places}`;
      return first?.test || first?.file
        ? `The check ${code(check)} exits 0, though ${subject(found, "fails", "fail")}${message}`
        : `The check ${code(check)} passes no test at all`;
    case "already_failing":
      return `${subject(found, "fails", "fail")}, as at the base${message}`;
    case "flaky_tests":
      return `${subject(found, "failed", "failed")}, and passed when run again${message}`;
    case "conflict_markers":
      return `Conflict markers are left in ${places}`;
    case "hunk_unnoticed":
      return `No test notices when the change is undone at ${places}`;
    case "lines_not_run":
      return `No test runs the changed lines at ${places}`;
    default:
      return [...groupedBy(locations, (location) => location.message)]
        .slice(0, 3)
        .map(([what, where]) => `${what} at ${listed(where.map(describeLocation))}`)
        .join(". ");
  }
}

/** A failure's first line, with the next where it ends in a colon. A diff follows, which is unreadable on one line. */
function lead(message: string): string {
  return /^(.*:\s*\n(?![+-] ))?.*/.exec(message.trim())?.[0].replace(/:$/, "") ?? message;
}

/** The first test by its name, and how many more there are. */
function subject({ check, count: total, locations: [first] }: ProofFinding, singular: string, plural: string): string {
  const named = first?.test || first?.file ? describeLocation(first) : `the check ${code(check ?? "")}`;
  return total === 1 ? `${named} ${singular}` : `${named} and ${count(total - 1, "other test")} ${plural}`;
}

function edit(location?: CodeLocation): string {
  if (!location?.before || !location.after) return "";
  const [before, after] = [oneLine(location.before), oneLine(location.after)];
  // In long lines, the difference would be cut off.
  const start = before.split("").findIndex((letter, at) => letter !== after[at]) - MAX_QUOTED / 2;
  const isCut = start > 0 && Math.max(before.length, after.length) > MAX_QUOTED;
  const quoted = (text: string): string => code(clipped(isCut ? `…${text.slice(start)}` : text, MAX_QUOTED));
  return `. It had ${quoted(before)}, and has ${quoted(after)}`;
}

function names({ locations, check }: ProofFinding): string[] {
  return locations.map(({ test, file }) => test || (file ?? check ?? ""));
}

/** Whether the work edits or deletes a test or a configuration that it found. */
function editsTests(work: Work): boolean {
  if (work.kind !== "read") return false;
  const changes = work.git?.own.flatMap((commit) => commit.changes) ?? [];
  const added = new Set(changes.filter(({ status }) => status === "added").map(({ path }) => path));
  return changes.some(({ path }) => (isTestFile(path) || isConfigFile(path)) && !added.has(path));
}

export function proofNotices(change: Change): Notice[] {
  const proof = currentProof(change);
  const marks = proof?.findings.filter(({ kind }) => isNotice(kind)) ?? [];
  const gaps = proof && !proof.editsTests ? proof.gaps : [];
  return [
    ...marks.map((mark) => ({ code: mark.kind, text: describe(mark) })),
    ...(proof?.untried
      ? [{ code: "hunks_untried", text: `Time ran out with ${count(proof.untried, "hunk")} untried` }]
      : []),
    ...gaps.map((gap) => ({ code: "proof_missing", text: `A run could not be made: ${gap}` })),
  ];
}
