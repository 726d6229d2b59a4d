import { hashValue } from "@/lib/base/digest";
import { clipped } from "@/lib/base/words";
import { describeLocation } from "@/lib/evidence/change/proof";
import type { Evidence } from "@/lib/evidence/evidence";
import { FINDING_TITLES, listConcerns } from "@/lib/evidence/finding-titles";
import { isQuestion, openQuestions } from "@/lib/evidence/rows/row";
import { filterEntries } from "@/lib/ledger/entry";
import { personsPrompts } from "@/lib/tasks/session";
import { sendsBack, type TaskFacts } from "@/lib/tasks/task-facts";
import type { Reminder } from "./reminders";

const MAX_CONCERNS = 5;
const MAX_MESSAGE = 600;
/** However the facts change. Some tools would otherwise go round for ever. */
const MAX_PER_PROMPT = 6;

/** The agent can do nothing about these, so they go straight to the judge. */
const NOT_ITS_DOING = ["already_failing", "flaky_tests", "not_proven", "criterion_unproven"];

/** What the gate tells an agent: a failure twice, and a question once, for the same facts. */
export function gateReminder(
  { task, entries, events, judgments }: TaskFacts,
  evidence: Evidence,
  output: string,
): Reminder | null {
  const ofWork = evidence.rows.filter(({ fact }) => /^(check:|proof$|untouched$)/.test(fact));
  const failed = ofWork.filter(({ state }) => state === "failed");
  const asked = ofWork.filter(
    (row) => isQuestion(row) && row.diagnostics.some((name) => !NOT_ITS_DOING.includes(name)),
  );
  const rows = failed.length > 0 ? failed : asked;
  if (rows.length === 0) return null;

  const about =
    failed.length > 0
      ? failed.map(({ fact, diagnostics, data }) => [fact, diagnostics, data.failing])
      : openQuestions(asked);
  const facts = hashValue(about).slice(0, 16);
  const toldSince = (at = ""): (string | undefined)[] =>
    filterEntries("pushed_back", entries).flatMap((entry) => (entry.at > at ? [entry.facts] : []));
  const repeats = toldSince(judgments.findLast(sendsBack)?.at).filter((told) => told === facts).length;
  if (repeats >= (failed.length > 0 ? 2 : 1) || toldSince(personsPrompts(events).at(-1)?.at).length >= MAX_PER_PROMPT)
    return null;

  const kinds = new Set(rows.flatMap(({ diagnostics }) => diagnostics));
  const concerns = listConcerns(evidence.findings).filter(({ kind }) => kinds.has(kind));
  const details = concerns.slice(0, MAX_CONCERNS).map(({ message, ...concern }) => {
    const place = `${FINDING_TITLES[concern.kind]}: ${describeLocation({ ...concern, message })}`;
    return message ? `${place}\n${clipped(message, MAX_MESSAGE).replace(/^/gm, "  ")}` : place;
  });
  return {
    fact: { type: "pushed_back", task: task.name, about: "evidence", facts },
    text: [
      `Holdpoint: ${failed.length > 0 ? "the work is not done" : "this needs a reason"}. ${rows.map(({ found }) => found).join(". ")}.`,
      ...(details.length > 0 || failed.length === 0
        ? details
        : [output.trimEnd().split("\n").slice(-20).join("\n").slice(-2000)]),
      failed.length > 0
        ? "Fix the code, and leave the tests as they are. If you cannot, stop and say so."
        : "Restore what you changed and fix the code, or say why the change is right.",
    ]
      .filter(Boolean)
      .join("\n"),
  };
}
