import { useId, type ComponentProps, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { FIELD } from "@/components/ui/field";

/** Suggests the team's seats. A slot that nobody holds yet can still be typed. */
export function SeatField({ label, ...input }: ComponentProps<"input"> & { label: string }): ReactNode {
  const { seats } = useWorkspace((state) => state.seats);
  const suggestions = useId();
  return (
    <label className="grid content-start gap-1 text-xs font-medium">
      {label}
      <input list={suggestions} spellCheck={false} autoComplete="off" className={FIELD} {...input} />
      <datalist id={suggestions}>
        {seats.map(({ seat }) => (
          <option key={seat} aria-label={seat} value={seat} />
        ))}
      </datalist>
    </label>
  );
}
