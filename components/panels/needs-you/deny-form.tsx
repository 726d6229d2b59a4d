import { useState, type ReactNode, type SyntheticEvent } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";

export function DenyForm({ label, request }: { label: string; request: string }): ReactNode {
  const [message, setMessage] = useState("");
  const deny = useCommand("deny");
  const barrier = useWriteBarrier();
  if (useReadOnly()) return null;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    deny.run({ request, message });
  }

  return (
    <Popover label="Deny the request" className="w-80 p-3" trigger={<Button size="small">{label}</Button>}>
      <form className="space-y-2" onSubmit={submit}>
        <TextField
          label="Reason"
          value={message}
          placeholder="The agent is told at its next try"
          onChange={({ target }) => setMessage(target.value)}
        />
        <RefusalNote refusal={deny.refusal} />
        <Button
          type="submit"
          size="small"
          variant="primary"
          title={barrier ?? undefined}
          disabled={deny.pending || barrier !== null}
        >
          Deny
        </Button>
      </form>
    </Popover>
  );
}
