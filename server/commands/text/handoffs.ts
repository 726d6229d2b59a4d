import colors from "picocolors";
import { type Letter, ORIGIN_NOTES, type Thread } from "@/lib/sharing/handoffs/handoff";
import { isPartlyWithheld, seatsYetToRead } from "@/lib/sharing/handoffs/threads";
import { describeMatches } from "@/lib/sharing/scan/finding";
import type { Filed } from "@/server/sharing/handoffs/filing";
import { localTime, paragraphs, quoted, table } from "./layout";

export function renderFiled({ id, path, to }: Filed): string {
  return `Filed ${id} as ${path}\nNobody is woken. ${to} reads it with \`holdpoint handoff read\`.`;
}

export function renderThreads(threads: Thread[]): string {
  if (threads.length === 0) return "No handoff threads.";
  return table(threads.map(threadRow), ["ID", "STATUS", "BETWEEN", "LATEST", "UNREAD BY", "TOPIC"]);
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

export function renderThread({ id, topic, status, handoffs }: Thread<Letter>): string {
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
