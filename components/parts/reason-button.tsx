import { type ReactNode, useState } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import type { CommandCall } from "@/lib/views/needs/rules/need";
import type { CommandName } from "@/server/commands/table";

interface ReasonButtonProps {
  label: string;
  call: CommandCall;
  /** It may be sent with no reason. */
  isOptional?: boolean;
}

/** Asks for a reason, and runs a command with it. */
export function ReasonButton({ label, call: { command, input, asks }, isOptional }: ReasonButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  // An issue's own page keeps its reason under the same name.
  const [message, setMessage] = useDraft([command, ...Object.values(input).flat()].join(" "), "");
  const runner = useCommand(command as CommandName, () => {
    setMessage("");
    setOpen(false);
  });
  const barrier = useWriteBarrier();
  const ready = barrier === null && !runner.pending && (isOptional === true || message.trim() !== "");
  if (useReadOnly()) return null;

  return (
    <Popover
      label={label}
      open={open}
      onOpenChange={setOpen}
      className="w-80 p-3"
      trigger={<Button size="small">{label}</Button>}
    >
      <form
        className="space-y-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) runner.run({ ...input, message });
        }}
      >
        <TextField
          label="Reason"
          value={message}
          placeholder={asks}
          onChange={({ target }) => setMessage(target.value)}
        />
        <RefusalNote refusal={runner.refusal} />
        <Button type="submit" size="small" variant="primary" title={barrier ?? undefined} disabled={!ready}>
          {label}
        </Button>
      </form>
    </Popover>
  );
}
