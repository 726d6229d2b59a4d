import type { ReactNode } from "react";
import { ReasonButton } from "@/components/parts/reason-button";
import { SettingsEdit } from "@/components/parts/settings-edit";
import { searchWith, useParameter, useSearch, WORKSPACE, searchForWorkspace } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useOwnWorkspace } from "@/components/store/workspaces";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { CommandLine } from "@/components/ui/command-line";
import { Link } from "@/components/ui/link";
import { Popover } from "@/components/ui/popover";
import type { NeedAction, CommandCall, Need } from "@/lib/views/needs/rules/need";
import type { CommandName } from "@/server/commands/table";

export function NeedButton({ need, action: { label, line, page } }: { need: Need; action: NeedAction }): ReactNode {
  switch (page) {
    case null:
      return null;
    case "open_task":
      return <Open label={label} at={{ view: null, file: null, task: need.task?.name ?? null }} />;
    case "copy":
      return (
        <Popover label={label} className="w-80 space-y-2 p-3" trigger={<Button size="small">{label}</Button>}>
          <p className="text-xs text-muted">Run this in a terminal of its own.</p>
          <CommandLine command={line} />
        </Popover>
      );
    case "show_settings":
      return (
        <Popover label={label} className="w-128 px-3 pt-1 pb-3" trigger={<Button size="small">{label}</Button>}>
          <WaitingSettings />
        </Popover>
      );
    default:
      if ("issue" in page) return <Open label={label} at={{ view: "issues", issue: page.issue }} />;
      if ("address" in page) return <Open label={label} at={page.address} />;
      if ("deny" in page) {
        const call = { command: "deny", input: { request: page.deny }, asks: "The agent is told at its next try" };
        return <ReasonButton label={label} call={call} isOptional />;
      }
      if (page.asks) return <ReasonButton label={label} call={page} />;
      return <Run label={label} line={line} call={page} />;
  }
}

/** It keeps the rest of the address, such as the board's filters, unless it leads to another workspace. */
export function Open({ label, at }: { label: string; at: Record<string, string | null> }): ReactNode {
  const current = useSearch();
  const chosen = useParameter(WORKSPACE);
  const own = useOwnWorkspace()?.workspace;
  const start = chosen && own && own !== chosen ? searchForWorkspace(own) : current;
  return (
    <Link
      search={Object.entries(at).reduce((search, [name, value]) => searchWith(search, name, value), start)}
      className="inline-flex h-6 items-center rounded-md border border-line-strong bg-raised px-2 text-xs font-medium hover:bg-wash"
    >
      {label}
    </Link>
  );
}

function Run({ label, line, call }: { label: string; line: string; call: CommandCall }): ReactNode {
  const runner = useCommand(call.command as CommandName);
  return (
    <>
      <CommandButton runs={runner} input={call.input} title={line} variant={label === "Dismiss" ? "quiet" : "plain"}>
        {label}
      </CommandButton>
      {runner.refusal && (
        <div className="order-last max-w-md basis-full">
          <RefusalNote refusal={runner.refusal} />
        </div>
      )}
    </>
  );
}

function WaitingSettings(): ReactNode {
  const problem = useWorkspace((state) => state.problems.find(({ code }) => code === "settings_waiting"));
  return problem && <SettingsEdit problem={problem} />;
}
