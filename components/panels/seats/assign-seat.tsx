import { cloneElement, useState, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { useReadOnly, useWorkspace, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import { withShortIds } from "@/lib/base/actor";
import { freeSlot } from "@/lib/seats/names";

const MAX_SUGGESTIONS = 6;

interface Known {
  seat?: string;
  agent?: string;
}

/** Makes its child, a button, open the form with whichever half is already known. */
export function AssignSeat({
  children,
  ...known
}: Known & { children: ReactElement<ComponentProps<"button">> }): ReactNode {
  const [open, setOpen] = useState(false);
  const barrier = useWriteBarrier();
  const trigger = cloneElement(children, { disabled: barrier !== null, title: barrier ?? children.props.title });
  if (useReadOnly()) return null;
  return (
    <Popover label="Assign a seat" trigger={trigger} open={open} onOpenChange={setOpen} className="w-76 p-3">
      <AssignForm known={known} onDone={() => setOpen(false)} />
    </Popover>
  );
}

function AssignForm({ known, onDone }: { known: Known; onDone: () => void }): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const [seat, setSeat] = useState(known.seat ?? "");
  const [agent, setAgent] = useState(known.agent ?? "");
  const assign = useCommand("seat assign", onDone);
  const holder = seats.find((other) => other.seat === seat.trim().toUpperCase())?.holder;
  const leaves = seats.find((other) => other.holder === agent.trim())?.seat;
  const roles = seats.filter((other) => other.seat === other.role);
  const seated = seats.flatMap((other) => (other.holder && other.holder !== holder ? [other.holder] : []));

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        assign.run({ seat, agent, handover: Boolean(holder ?? leaves) });
      }}
    >
      {known.seat === undefined && (
        <Choice
          label="Seat"
          hint="A role, or a slot such as DEV.2"
          suggestions={roles.map((role) => (role.holder ? freeSlot(role.role, seats) : role.seat))}
          value={seat}
          onChange={setSeat}
        />
      )}
      {known.agent === undefined && (
        <Choice
          label="Agent"
          hint="Its id, as holdpoint whoami prints it"
          suggestions={[...unbound.map((presence) => presence.agent), ...seated]}
          value={agent}
          onChange={setAgent}
        />
      )}
      {leaves && <p className="text-xs text-muted">It leaves {leaves}, whose tasks stay for the next holder.</p>}
      <RefusalNote refusal={assign.refusal} />
      <Button type="submit" variant="primary" disabled={assign.pending} className="w-full">
        <span className="truncate">{holder ? `Hand over from ${withShortIds(holder)}` : "Assign"}</span>
      </Button>
    </form>
  );
}

interface ChoiceProps {
  label: string;
  hint: string;
  suggestions: readonly string[];
  value: string;
  onChange: (value: string) => void;
}

function Choice({ label, hint, suggestions, value, onChange }: ChoiceProps): ReactNode {
  return (
    <div className="flex flex-wrap gap-1.5">
      <div className="w-full">
        <TextField
          label={label}
          required
          spellCheck={false}
          placeholder={hint}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      </div>
      {suggestions.slice(0, MAX_SUGGESTIONS).map((suggestion) => (
        <Button key={suggestion} size="small" className="max-w-full" onClick={() => onChange(suggestion)}>
          <span className="truncate">{withShortIds(suggestion)}</span>
        </Button>
      ))}
    </div>
  );
}
