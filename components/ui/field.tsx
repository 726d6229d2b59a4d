import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

/** The look of every text input. */
export const FIELD =
  "block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5 text-sm font-normal text-ink placeholder:text-muted";

const LABEL = "grid min-w-0 grid-cols-1 content-start gap-1 text-xs font-medium";

export function TextField({ label, ...input }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <label className={LABEL}>
      {label}
      <input className={FIELD} {...input} />
    </label>
  );
}

export function TextArea({ label, ...textarea }: ComponentProps<"textarea"> & { label: string }): ReactNode {
  return (
    <label className={LABEL}>
      {label}
      <textarea className={`${FIELD} field-sizing-content max-h-64 min-h-14 resize-none`} {...textarea} />
    </label>
  );
}

export function SelectField({ label, ...select }: ComponentProps<"select"> & { label: string }): ReactNode {
  return (
    <label className={`${LABEL} relative`}>
      {label}
      <select aria-label={label} className={`${FIELD} h-8 appearance-none truncate pr-7`} {...select} />
      <ChevronDown className="pointer-events-none absolute top-7.25 right-2.5 text-muted" />
    </label>
  );
}
