import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { Judgment } from "@/lib/judgments/judgment";

export function ReplayLink({ judgment: { at, task } }: { judgment: Judgment }): ReactNode {
  const params = new URLSearchParams({ view: "replay", at, ...(task && { task: task.name }) });
  return (
    <Link
      search={`?${params.toString()}`}
      aria-label="Replay this moment"
      title="Replay this moment"
      className="rounded p-0.5 text-muted hover:bg-wash hover:text-accent"
    >
      <History />
    </Link>
  );
}
