import type { ComponentProps, ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import type { CommandRunner } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import type { CommandName, InputOf } from "@/lib/commands/table";

interface CommandButtonProps<Name extends CommandName> extends ComponentProps<typeof Button> {
  runs: CommandRunner<Name>;
  input: NoInfer<InputOf<Name>>;
}

/** Runs a command in one click. It is off, and says why, while the page may not write. */
export function CommandButton<Name extends CommandName>({
  runs,
  input,
  title,
  ...props
}: CommandButtonProps<Name>): ReactNode {
  const barrier = useWriteBarrier();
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
