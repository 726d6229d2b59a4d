import type { LucideIcon } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";

export interface Segment<Value> {
  value: Value;
  label: string;
  /** Shown in place of the label. */
  icon?: LucideIcon;
}

interface SegmentedProps<Value> {
  label: string;
  segments: readonly Segment<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>({
  label,
  segments,
  value,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      className="flex max-w-full shrink-0 flex-wrap rounded-md bg-wash p-0.5"
    >
      {segments.map(({ icon: Icon, ...segment }) => (
        <ToggleGroup.Item
          key={segment.value}
          value={segment.value}
          aria-label={segment.label}
          title={Icon && segment.label}
          onClick={() => onChange(segment.value)}
          className="h-5.5 rounded px-2 text-xs font-medium text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs"
        >
          {Icon ? <Icon /> : segment.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
