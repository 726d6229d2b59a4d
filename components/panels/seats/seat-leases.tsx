import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";

export function SeatLeases({ names }: { names: string[] }): ReactNode {
  const [first, ...others] = names;
  if (!first) return null;
  return (
    <p title={`Holds ${names.join(", ")}`} className="flex min-w-0 items-center gap-1 text-xs text-muted">
      <KeyRound aria-hidden className="size-3 shrink-0" />
      <span className="sr-only">Holds </span>
      <span className="truncate">{first}</span>
      {others.length > 0 && <span className="shrink-0"> and {others.length} more</span>}
    </p>
  );
}
