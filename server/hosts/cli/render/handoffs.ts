import colors from "picocolors";
import { count } from "@/lib/base/words";
import type { Filed, handoffCommands, ScannedFile } from "@/lib/commands/handoffs";
import { type Letter, ORIGIN_NOTES, type Thread } from "@/lib/sharing/handoffs/handoff";
import { isPartlyWithheld, seatsYetToRead } from "@/lib/sharing/handoffs/threads";
import { describeMatches } from "@/lib/sharing/scan/finding";
import { localTime, paragraphs, quoted, table, wrapped } from "./layout";
import type { Renderers } from "./renderer";

export const handoffRenderers: Renderers<keyof typeof handoffCommands> = {
  "handoff send": { text: filed },
  "handoff reply": { text: filed },
  "handoff close": { text: ({ id, topic }) => `Thread ${id}, ${quoted(topic)}, is CLOSED.` },
  "handoff list": {
    text: (threads) =>
      threads.length === 0
        ? "No handoff threads."
        : table(threads.map(threadRow), ["ID", "STATUS", "BETWEEN", "LATEST", "UNREAD BY", "TOPIC"]),
  },
  "handoff read": {
    text: ({ notice, threads }) =>
      threads.length === 0 ? "Nothing unread." : paragraphs(colors.dim(wrapped(notice)), ...threads.map(conversation)),
    failed: ({ threads }) => threads.some(isPartlyWithheld),
  },
  scan: { text: scanReport, failed: (files) => files.some(({ findings }) => findings.length > 0) },
};

function filed({ id, path, to }: Filed): string {
  return `Filed ${id} as ${path}\nNobody is woken. ${to} reads it with \`holdpoint handoff read\`.`;
}

function threadRow(thread: Thread): string[] {
  const { id, status, parties, latestAt, topic } = thread;
  return [
    id,
    status === "LIVE" ? colors.green(status) : colors.dim(status),
    parties.join(", "),
    localTime(latestAt).slice(0, -3),
    seatsYetToRead(thread).join(", "),
    isPartlyWithheld(thread) ? `${colors.yellow("[withheld]")} ${topic}` : topic,
  ];
}

function conversation({ id, topic, status, handoffs }: Thread<Letter>): string {
  return paragraphs(colors.bold(`Thread ${id}, ${status}: ${quoted(topic)}`), ...handoffs.map(framed));
}

/** Every line of a peer's text is behind a bar, so none of it can pass for Holdpoint's own. */
function framed({ id, name, from, to, at, origin, fault, findings, body }: Letter): string {
  const withheld = body === null && `Withheld: the scan found something at ${describeMatches(findings)}`;
  const notes = [ORIGIN_NOTES[origin], fault, withheld].flatMap((note) => (note ? colors.yellow(`${note}.`) : []));
  const lines = body?.trim().split(/[\n\u2028\u2029]/) ?? [];
  return [
    `${id}  ${from} to ${to}  ${localTime(at)}  ${colors.dim(name)}`,
    ...notes,
    ...lines.map((line) => `${colors.dim("│")} ${line}`.trimEnd()),
  ].join("\n");
}

function scanReport(files: ScannedFile[]): string {
  const lines = files.flatMap(({ file, findings }) =>
    findings.map(({ line, column, rule }) => `${file}:${line}:${column}  ${rule}`),
  );
  const total = lines.length > 0 ? colors.red(count(lines.length, "finding")) : "Nothing found";
  return paragraphs(lines.join("\n"), `${total} in ${count(files.length, "file")}.`);
}
