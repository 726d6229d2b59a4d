import { capitalised, code, count, listed } from "@/lib/base/words";
import { MAX_FAILING_NAMES } from "./proof/test-run";
import { type EvidenceRow, isQuestion } from "./rows/row";

export const VERDICTS = ["failed", "unknown", "question", "passed", "proven"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Whether something speaks against a claim. What is unknown neither speaks against it nor passes. */
export function isDoubted(verdict: string | undefined): boolean {
  return verdict === "failed" || verdict === "question";
}

/** Until somebody says "done", the lack of these contradicts nothing. */
const STILL_TO_COME = ["report_missing", "commit_missing", "files_missing", "uncommitted_changes"];

/** The verdict on some rows, and its one sentence. */
export function decideVerdict(rows: readonly EvidenceRow[], isClaimed: boolean): { verdict: Verdict; summary: string } {
  const excused = isClaimed ? STILL_TO_COME.slice(0, 1) : STILL_TO_COME;
  const unmet = rows.filter(({ state }) => state !== "met");
  const groups = {
    failed: unmet.filter(
      ({ state, diagnostics }) => state === "failed" && diagnostics.some((name) => !excused.includes(name)),
    ),
    unknown: unmet.filter((row) => !isQuestion(row)),
    question: unmet,
  };
  for (const verdict of ["failed", "unknown", "question"] as const) {
    const [first] = groups[verdict];
    if (!first) continue;
    // A check that fails is never hidden behind an earlier row.
    const told = [first, ...groups.failed.filter((row) => row !== first && row.diagnostics[0] === "check_failed")];
    const gaps = told.map((row) => (row === first ? describeGap(row) : describeGap(row).replace(/^The/, "the")));
    const more = unmet.length > told.length ? ` (${count(unmet.length - told.length, "more row")} not met)` : "";
    return { verdict, summary: `${gaps.join("; ")}${more}.`.replace(/…\.$/, "…") };
  }
  return rows.length > 0 ? describeSuccess(rows) : { verdict: "unknown", summary: "Nothing is known of it." };
}

function describeGap({ fact, diagnostics: [diagnostic], data, found }: EvidenceRow): string {
  const check = `The check ${code(fact.replace("check:", ""))}`;
  const failing = data.failing ?? [];
  if (diagnostic === "report_missing" && !data.report?.length)
    return `It has not been reported done${found.endsWith("sent back") ? " since it was sent back" : ""}`;
  if (diagnostic === "check_stale") return `${check} has not run on the delivered content`;
  if (diagnostic === "check_not_run") return data.command?.length ? `${check} has not run` : found;
  if (diagnostic === "check_failed") {
    const names = failing.map((name) => `"${name}"`);
    if (names.length >= MAX_FAILING_NAMES) return `${check} fails in ${listed(names.slice(0, 3))} and many more`;
    return names.length > 0 ? `${check} fails in ${listed(names)}` : `${check} fails`;
  }
  // A row says more, such as what a bent test expected before.
  const [lead = ""] = found.split(/(?<=\S)\. (?=[A-Z"`\d])/, 1);
  const isBalanced = lead.split("`").length % 2 === 1;
  const sentence = (isBalanced ? lead : found).replace(/\.$/, "");
  return fact.startsWith("check:") ? sentence.replace(/^It\b/, check) : capitalised(sentence);
}

function describeSuccess(rows: readonly EvidenceRow[]): { verdict: Verdict; summary: string } {
  const proof = rows.find(({ fact }) => fact === "proof");
  const checks = rows.filter(({ fact }) => fact.startsWith("check:"));
  const [test, ...others] = proof?.data.proven ?? [];
  const isExcused = checks.some(({ data }) => data.exit?.[0] !== "0" && data.exit);
  const lead = isExcused ? "Nothing new fails" : checks.length > 0 ? "The checks pass" : "Every row is met";
  if (test !== undefined) {
    const tests = others.length > 0 ? `"${test}" and others fail` : `"${test}" fails`;
    return { verdict: "proven", summary: `${lead}, and ${tests} without the change.` };
  }
  if (proof?.data.code?.[0] === "same") return { verdict: "passed", summary: `${lead}, and no code changed.` };
  const caveat = proof
    ? "no test tells the change from the old code"
    : checks.length > 0
      ? "no test is known to tell the change from the old code"
      : "no check was asked for";
  return { verdict: "passed", summary: `${lead}, but ${caveat}.` };
}
