import type { ComponentProps, ReactNode } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import type { CommandRunner } from "@/components/store/use-command";
import type { CommandName, InputOf } from "@/server/commands/table";
import { Button } from "./button";

interface CommandButtonProps<Name extends CommandName> extends ComponentProps<typeof Button> {
  runs: CommandRunner<Name>;
  input: NoInfer<InputOf<Name>>;
}

/** Runs a command in one click. A read-only page leaves it out, and a page that lost its connection turns it off. */
export function CommandButton<Name extends CommandName>({
  runs,
  input,
  title,
  ...props
}: CommandButtonProps<Name>): ReactNode {
  const barrier = useWriteBarrier();
  if (useReadOnly()) return null;
  return (
    <Button
      size="small"
      title={barrier ?? title}
      disabled={runs.pending || barrier !== null}
      // An answered row goes away at once, so the second half of a double click would land on the next one.
      onClick={({ detail: clicks }) => clicks <= 1 && runs.run(input)}
      {...props}
    />
  );
}
