import type { ReactNode } from "react";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { eventKey, type ShellEvent } from "@/lib/activity/event";

/** Several events can share one moment. */
const NEIGHBOURS = 100;

/** The live stream leaves output out, so it is read when a command is opened. */
export function ShellOutput({ event }: { event: ShellEvent }): ReactNode {
  const { result, refusal } = useQuery("activity", { until: event.at, limit: NEIGHBOURS }, event.exit.kind);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!result) return <p className="text-xs text-muted">Reading the output…</p>;

  const stored = result.find((other) => eventKey(other) === eventKey(event));
  const output = stored?.kind === "shell" ? stored.output : undefined;
  if (!output) return <p className="text-xs text-muted">No output was recorded.</p>;
  return <pre className="max-h-40 overflow-auto rounded-md border bg-surface p-2 text-xs">{output}</pre>;
}
