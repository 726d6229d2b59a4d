import { Envelopes } from "@/lib/fcop/envelopes";
import type { Recording } from "@/lib/history/replay/recording";
import { Chronology } from "@/lib/history/replay/rewind";
import { filterEntries } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";
import { ownEntries } from "./own-entries";

/** Leaves out the tasks to which nothing happened in the span. A replay shows them, but a package gives them away. */
export function narrowed(recording: Recording): Recording {
  const { from, entries, events } = recording;
  const envelopes = new Envelopes(recording.envelopes);
  const chronology = new Chronology(recording);
  const { periods } = new Ledger(entries);
  const touched = new Set([
    ...envelopes.all("TASK").flatMap((task) => (chronology.settledAt(task) >= from ? [task.name] : [])),
    ...events.flatMap(({ agent, at }) => (at >= from && periods.taskAt(agent, at)) || []),
  ]);
  for (const { task, verifies } of filterEntries("task_created", entries))
    if (verifies && touched.has(task)) touched.add(verifies);
  return {
    ...recording,
    envelopes: recording.envelopes.filter((envelope) => {
      const task = envelope.type === "TASK" ? envelope : envelopes.findLink(envelope)?.task;
      return task ? touched.has(task.name) : chronology.createdAt(envelope) >= from;
    }),
    entries: ownEntries(entries, touched, from),
  };
}
