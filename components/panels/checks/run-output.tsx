import type { ReactNode } from "react";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { Terminal } from "./terminal";

export function RunOutput({ task, run }: { task: string; run: string }): ReactNode {
  const { result, refusal } = useQuery("task output", { task, run }, run);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!result) return <p className="text-xs text-muted">Reading the output…</p>;
  if (!result.output) return <p className="text-xs text-muted">No output was recorded.</p>;
  return <Terminal label="Recorded output" output={result.output} />;
}
