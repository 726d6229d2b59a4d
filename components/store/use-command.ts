import { useState } from "react";
import type { RefusalData } from "@/lib/base/refusal";
import type { CommandName, InputOf, ResultOf } from "@/server/commands/table";
import { useClient } from "./context";

export interface CommandRunner<Name extends CommandName> {
  /** `afterwards` follows this one run, if it succeeds. */
  run: (input: InputOf<Name>, afterwards?: () => void) => void;
  pending: boolean;
  refusal: RefusalData | null;
  dismissRefusal: () => void;
}

/** Runs a command on demand. What it writes arrives through the feed, like anyone else's. */
export function useCommand<Name extends CommandName>(
  command: Name,
  onDone?: (result: ResultOf<Name>) => void,
): CommandRunner<Name> {
  const client = useClient();
  const [pending, setPending] = useState(false);
  const [refusal, setRefusal] = useState<RefusalData | null>(null);

  async function run(input: InputOf<Name>, afterwards?: () => void): Promise<void> {
    setPending(true);
    setRefusal(null);
    const reply = await client.call(command, input);
    setPending(false);
    if (!reply.ok) return setRefusal(reply.error);
    onDone?.(reply.result);
    afterwards?.();
  }

  return {
    run: (input, afterwards) => void run(input, afterwards),
    pending,
    refusal,
    dismissRefusal: () => setRefusal(null),
  };
}
