import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";

interface SelectProps {
  label: string;
  /** What it says while nothing is chosen. */
  any: string;
  options: readonly { value: string; label: string }[];
  value: string;
  onChange: (value: string) => void;
}

/** A filter: one of the options, or "" for any. */
export function Select({ label, any, options, value, onChange }: SelectProps): ReactNode {
  return (
    <span className={clsx("relative flex items-center", value ? "text-accent" : "text-muted hover:text-ink")}>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className={clsx(
          "field-sizing-content h-6 max-w-40 cursor-pointer appearance-none truncate rounded-md pr-6 pl-2 text-xs font-medium *:bg-raised *:text-ink",
          value ? "bg-accent-wash" : "hover:bg-wash",
        )}
      >
        <option value="">{any}</option>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-1.5" />
    </span>
  );
}
