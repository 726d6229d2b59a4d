import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export function TeamScreen(): ReactNode {
  return (
    <section aria-label="Team" className="flex min-h-0 flex-1 flex-col bg-canvas">
      <EmptyState icon={Workflow} title="Team" />
    </section>
  );
}
