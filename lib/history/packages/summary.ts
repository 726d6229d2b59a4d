import { clipped, count, oneLine, shortHash } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/result";
import type { CheckRun } from "@/lib/evidence/checks/run";
import { metCount } from "@/lib/evidence/evidence";
import type { Recording } from "@/lib/history/replay/recording";
import { type Judgment, PAST_TENSE } from "@/lib/judgments/judgment";
import type { TaskDetail } from "@/lib/views/tasks/views";

const PROVES = `## What this package proves

If \`holdpoint verify\` passes, and prints the digest that you were given by another route:

- No file was changed, added or removed since the export.
- Each witnessed judgment is as the ledger recorded it, and none is missing between the first and the last.

It shows what Holdpoint recorded: who claimed what, which checks ran on which content with which status, and what each judge had before them.

## What it does not prove

- That the work is correct, or that the checks test the right things.
- That an agent's words are true. They are quoted as claims.
- Who made it. It is not signed, and whoever can write the workspace or this archive can rebuild all of it consistently.
- That nothing else happened. Work that no hook or command reported is absent, and so is anything after its end.
- That the times are right. They come from one machine's clock.
- That it holds no secret. Common forms are masked; read it before you share it.`;

const CONTENTS = `## Contents

| Path | Holds |
| --- | --- |
| \`replay.html\` | The dashboard at any moment of this span. It needs no server or network. |
| \`fcop/\` | Tasks, reports, issues and judgments, as the files stood at the export |
| \`ledger.jsonl\`, \`activity.jsonl\` | What Holdpoint witnessed, and what the agents did |
| \`checks/\`, \`commits/\` | What checks printed, and each own commit's patch |
| \`SHA256SUMS\` | The manifest: \`sha256sum -c SHA256SUMS\` |`;

/** `notes` says what was masked or left out. */
export function packageSummary(recording: Recording, tasks: readonly TaskDetail[], notes: readonly string[]): string {
  const { info, from, to } = recording;
  return `${[
    `# Evidence from ${plain(info.name)}`,
    `${count(tasks.length, "task")}, from ${utc(from)} to ${utc(to)}.`,
    ...tasks.map((task) => section(task, recording)),
    PROVES,
    ...(notes.length > 0 ? [`## Masked or left out\n\n${notes.map((note) => `- ${plain(note)}`).join("\n")}`] : []),
    CONTENTS,
  ].join("\n\n")}\n`;
}

function section(task: TaskDetail, { diffs }: Recording): string {
  const { evidence, verdict } = task;
  const claim = task.claim ?? verdict?.claim;
  const acceptance = verdict
    ? `${task.acceptance} by ${verdict.by}${verdict.override ? ", by override" : ""}`
    : task.acceptance;
  const runs = task.verifies ? [] : task.checks.checks.flatMap((check) => check.runs);
  return [
    `## ${plain(task.id)}: ${plain(task.title)}`,
    `Verdict: **${evidence.verdict}**. ${plain(evidence.summary)}`,
    table(
      ["Claim (not proof)", "Stage", "Acceptance"],
      [[claim ? `${claim.by}: “${clipped(claim.text, 500)}”` : "None", task.stage, acceptance]],
    ),
    `Evidence is **${evidence.complete ? "complete" : "incomplete"}**: ${metCount(evidence.rows)} of ${evidence.rows.length} rows are met${evidence.frozen ? ", as it was accepted" : ""}.`,
    table(
      ["Fact", "State", "Found", "Source"],
      evidence.rows.map(({ fact, state, found, source }) => [fact, state, found, source]),
    ),
    table(["Judged", "By", "Decision", "Reason", "Record"], task.judgments.map(judgmentRow)),
    table(["Check ran", "By", "Result", "Source", "Content"], runs.map(runRow)),
    table(
      ["Commit", "Subject", "Files"],
      (diffs[task.name] ?? []).map(({ hash, subject, files }) => [shortHash(hash), subject, String(files.length)]),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function judgmentRow({ at, by, judge, action, decision, reason, integrity, record }: Judgment): string[] {
  const verdict = `${action ? PAST_TENSE[action] : decision}${record?.override ? " by override" : ""}`;
  return [utc(at), `${by} (${judge})`, verdict, reason, integrity];
}

function runRow(run: CheckRun): string[] {
  const { at, seat, agent, name, source, current } = run;
  return [utc(at), seat ?? agent, `${name} ${describeRun(run)}`, source, current ? "as delivered" : "other"];
}

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => "---"), ...rows.map((cells) => cells.map(plain))];
  return rows.length > 0 ? lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n") : "";
}

/** Agents' text makes no link, image, heading or cell of its own. */
function plain(text: string): string {
  return oneLine(text)
    .replaceAll("`", "")
    .replace(/[\\*[\]<>|&]/g, "\\$&");
}

function utc(at: string): string {
  return `${at.slice(0, 19).replace("T", " ")} UTC`;
}
