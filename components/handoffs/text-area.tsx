import type { ComponentProps, ReactNode } from "react";
import { FIELD } from "@/components/ui/field";
import { sendOnModEnter } from "@/components/ui/form";

export function TextArea({ label, ...props }: ComponentProps<"textarea"> & { label: string }): ReactNode {
  return (
    <label className="grid gap-1 text-xs font-medium">
      {label}
      <textarea
        onKeyDown={sendOnModEnter}
        className={`${FIELD} field-sizing-content max-h-64 min-h-14 resize-none`}
        {...props}
      />
    </label>
  );
}
