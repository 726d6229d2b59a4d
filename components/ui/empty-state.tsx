import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex w-full max-w-md flex-col items-center gap-3 p-8 text-center text-muted">
      <span className="rounded-xl border bg-canvas p-2.5">
        <Icon className="size-5" />
      </span>
      <h2 className="text-base font-semibold text-ink">{title}</h2>
      {children}
    </div>
  );
}
