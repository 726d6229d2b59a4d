import { useId, type ComponentProps, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { TextField } from "@/components/ui/field";

/** Suggests the team's seats. A slot that nobody holds yet can still be typed. */
export function SeatField(input: ComponentProps<typeof TextField>): ReactNode {
  const { seats } = useWorkspace((state) => state.seats);
  const suggestions = useId();
  return (
    <div>
      <TextField list={suggestions} spellCheck={false} autoComplete="off" {...input} />
      <datalist id={suggestions}>
        {seats.map(({ seat }) => (
          <option key={seat} aria-label={seat} value={seat} />
        ))}
      </datalist>
    </div>
  );
}
