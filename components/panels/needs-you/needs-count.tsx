import type { ReactNode } from "react";
import { useAllNeeds } from "./use-needs";

export function NeedsCount(): ReactNode {
  const count = useAllNeeds().length;
  if (count === 0) return null;
  return (
    <>
      {" "}
      <span data-needs-count className="ml-0.5">
        <CountPill count={count} />
      </span>
    </>
  );
}

export function CountPill({ count }: { count: number }): ReactNode {
  return (
    <span className="block min-w-4.5 rounded-full bg-caution-wash px-1.5 text-center text-2xs font-semibold text-caution tabular-nums">
      {count}
    </span>
  );
}
