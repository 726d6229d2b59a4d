import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { FIELD } from "@/components/ui/field";

function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey) && !event.nativeEvent.isComposing)
    event.currentTarget.form?.requestSubmit();
}

export function TextArea({ label, ...props }: ComponentProps<"textarea"> & { label: string }): ReactNode {
  return (
    <label className="grid gap-1 text-xs font-medium">
      {label}
      <textarea
        onKeyDown={submitOnControlEnter}
        className={`${FIELD} field-sizing-content max-h-64 min-h-14 resize-none`}
        {...props}
      />
    </label>
  );
}
