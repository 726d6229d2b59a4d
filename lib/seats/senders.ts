import { isEnvelopeEdit } from "@/lib/activity/retention";
import { type Actor, seatRole, UNBOUND } from "@/lib/base/actor";
import type { Envelope } from "@/lib/fcop/envelope";
import { filterEntries } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Problem, Workspace } from "@/lib/tasks/workspace";

type Writer = Pick<Actor, "agent" | "seat">;

/** Finds the files whose declared sender is not the seat that was recorded, or seen, writing them. */
export function senderChecker({ ledger, activity }: Workspace): (envelope: Envelope) => Problem[] {
  const seen = new Map<string, Writer>();
  for (const { path, agent, at } of activity.all().filter(isEnvelopeEdit)) {
    const name = path.slice(path.lastIndexOf("/") + 1, -".md".length);
    if (!seen.has(name)) seen.set(name, { agent, seat: ledger.seatAt(agent, at) ?? UNBOUND });
  }
  return (envelope) => {
    const { name, path, sender, actingSeat, fault } = envelope;
    const writer = recordedWriter(envelope, ledger) ?? seen.get(name);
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
  };
}

function recordedWriter({ type, name }: Envelope, ledger: Ledger): Writer | undefined {
  if (type === "TASK") return filterEntries("task_created", ledger.about(name)).at(-1)?.by;
  const entry = ledger.filing(name).at(-1);
  return entry?.type === "judgment" ? entry.record.by : entry?.by;
}
