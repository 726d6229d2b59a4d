import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "outline" | "accent" | "pass" | "fail" | "caution";

/** A state's word and shape. Its tone only repeats what those two say. */
export interface Look {
  label: string;
  tone: Tone;
  icon?: LucideIcon;
}

export const TONE_FILL: Record<Tone, string> = {
  neutral: "bg-wash text-muted",
  outline: "text-ink inset-ring inset-ring-line-strong",
  accent: "bg-accent-wash text-accent",
  pass: "bg-pass-wash text-pass",
  fail: "bg-fail-wash text-fail",
  caution: "bg-caution-wash text-caution",
};

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  outline: "text-ink",
  accent: "text-accent",
  pass: "text-pass",
  fail: "text-fail",
  caution: "text-caution",
};

export function Badge({ label, tone, icon: Icon, title }: Look & { title?: string }): ReactNode {
  return (
    <span
      data-badge={tone}
      title={title}
      className={clsx(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 align-top text-2xs font-medium",
        TONE_FILL[tone],
      )}
    >
      {Icon && <Icon className="size-3" strokeWidth={2.5} />}
      <span className="truncate">{label}</span>
    </span>
  );
}
