import type { ReactNode } from "react";
import { useNeeds } from "./use-needs";

export function NeedsCount(): ReactNode {
  const count = useNeeds()?.length;
  if (!count) return null;
  return (
    <>
      {" "}
      <span
        data-needs-count
        className="ml-0.5 inline-block min-w-4.5 rounded-full bg-caution-wash px-1.5 text-center text-2xs font-semibold text-caution tabular-nums"
      >
        {count}
      </span>
    </>
  );
}
