import clsx from "clsx";
import type { ReactNode } from "react";
import type { Mark } from "@/lib/history/replay/marks";

/** Most telling first: where marks crowd, the first kind stands for all. */
export const MARK_KINDS = ["judgment", "conflict", "claim", "unknown_exit"] as const satisfies Mark["kind"][];

export const MARK_LOOKS: Record<Mark["kind"], { label: string; path: string; paint: string }> = {
  judgment: { label: "Judgment", path: "M7 .8 13.2 7 7 13.2.8 7Z", paint: "fill-current stroke-surface" },
  conflict: { label: "Conflict", path: "M7 1 13.4 12.6H.6Z", paint: "fill-caution stroke-surface" },
  claim: {
    label: "Claim",
    path: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0",
    paint: "fill-surface stroke-accent stroke-2",
  },
  unknown_exit: { label: "Unknown exit", path: "M3 3h8v8H3Z", paint: "fill-caution-wash stroke-caution stroke-2" },
};

const VERDICT_COLOURS: Record<string, string> = { block: "text-fail", release: "text-accent" };

export function MarkShape({ kind, outcome }: Pick<Mark, "kind" | "outcome">): ReactNode {
  const { path, paint } = MARK_LOOKS[kind];
  return (
    <svg
      aria-hidden
      viewBox="0 0 14 14"
      className={clsx("size-3.5 shrink-0", VERDICT_COLOURS[outcome ?? ""] ?? "text-ink")}
    >
      <path d={path} strokeLinejoin="round" className={paint} />
    </svg>
  );
}
