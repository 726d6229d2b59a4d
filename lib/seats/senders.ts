import { isEnvelopeEdit } from "@/lib/activity/retention";
import { type Actor, seatRole, UNBOUND } from "@/lib/base/actor";
import type { Problem, Workspace } from "@/lib/tasks/workspace";

/** Files whose declared sender is not the seat that was recorded, or seen, writing them. */
export function senderMismatches({ envelopes, ledger, activity }: Workspace): Problem[] {
  const writers = new Map<string, Pick<Actor, "agent" | "seat">>();
  for (const entry of ledger.entries) {
    if (entry.type === "task_created") writers.set(entry.task, entry.by);
    if (entry.type === "report") writers.set(entry.report, entry.by);
    if (entry.type === "judgment") writers.set(entry.review, entry.record.by);
  }
  for (const { path, agent, at } of activity.all().filter(isEnvelopeEdit)) {
    const name = path.slice(path.lastIndexOf("/") + 1, -".md".length);
    if (!writers.has(name)) writers.set(name, { agent, seat: ledger.seatAt(agent, at) ?? UNBOUND });
  }
  return envelopes.values().flatMap(({ name, path, sender, actingSeat, fault }): Problem[] => {
    const writer = writers.get(name);
    const declared = actingSeat ?? sender;
    if (!writer || fault || declared === writer.seat || declared === seatRole(writer.seat)) return [];
    return [
      {
        code: "sender_mismatch",
        path,
        cause: `It says that ${declared} sent it, but ${writer.agent} (${writer.seat}) wrote it`,
        remedy: "Ask that agent, then correct the sender or remove the file.",
      },
    ];
  });
}
