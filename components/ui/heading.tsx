import type { ReactNode } from "react";

/** A pane's name, with its true total where it lists things. */
export function Heading({ children, total }: { children: string; total?: number }): ReactNode {
  return (
    <h2 className="text-xs font-semibold whitespace-nowrap">
      {children}
      {total !== undefined && <Total value={total} />}
    </h2>
  );
}

export function Total({ value }: { value: number | string }): ReactNode {
  return (
    <>
      {" "}
      <span className="ml-0.5 font-normal text-muted tabular-nums">{value}</span>
    </>
  );
}
