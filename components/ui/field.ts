/** The look of every text input. */
export const FIELD =
  "block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5 text-sm font-normal text-ink placeholder:text-muted";
