import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "./button";
import { copyText } from "./clipboard";

/** A command to paste into a terminal. One click selects it all, for where the clipboard is off limits. */
export function CommandLine({ command, label = "Copy the command" }: { command: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    setCopied(await copyText(command));
  }

  return (
    <div className="flex items-start gap-1 rounded-md border bg-canvas p-0.5 pl-2 text-left text-xs text-ink">
      <code className="min-w-0 flex-1 py-1 wrap-anywhere select-all">{command}</code>
      <Button
        variant="quiet"
        size="small"
        aria-label={copied ? "Copied" : label}
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </Button>
    </div>
  );
}
