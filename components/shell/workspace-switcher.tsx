import { Check, ChevronsUpDown, LayoutGrid, Unplug } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState, type ReactNode } from "react";
import { CountPill } from "@/components/panels/needs-you/needs-count";
import { useNeeds } from "@/components/panels/needs-you/use-needs";
import { navigate, searchWith, useParameter, OVERVIEW, searchForWorkspace } from "@/components/store/address";
import { ClientContext } from "@/components/store/context";
import { useWorkspaces, type LabelledWorkspace } from "@/components/store/workspaces";
import { Badge } from "@/components/ui/badge";
import { useShortcut } from "@/components/ui/use-shortcut";

const ITEM = "flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-wash";

export function WorkspaceSwitcher({ chosen }: { chosen: LabelledWorkspace }): ReactNode {
  const { all } = useWorkspaces();
  const view = useParameter("view");
  const [open, setOpen] = useState(false);
  useShortcut("W", () => setOpen(true));

  function switchTo(workspace: string): void {
    if (view === OVERVIEW) navigate("pushState", searchForWorkspace(workspace));
    else if (workspace !== chosen.workspace) navigate("pushState", searchForWorkspace(workspace, view));
  }

  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={setOpen}>
      <h1 className="max-w-64 min-w-0 font-semibold">
        <DropdownMenu.Trigger
          aria-label={`Switch workspace: ${chosen.label}`}
          aria-keyshortcuts="W"
          title={`${chosen.root} on ${chosen.machine} (W)`}
          className="flex h-7 max-w-full items-center gap-1 rounded-md border px-1.5 hover:bg-wash"
        >
          <span className="truncate">{chosen.label}</span>
          <ChevronsUpDown className="shrink-0 text-muted" />
        </DropdownMenu.Trigger>
      </h1>
      <DropdownMenu.Content
        loop
        align="start"
        sideOffset={6}
        collisionPadding={12}
        className="z-20 max-h-(--radix-dropdown-menu-content-available-height) w-96 max-w-[calc(100vw-1.5rem)] overflow-y-auto rounded-lg border bg-raised p-1 shadow-xl outline-none"
      >
        <DropdownMenu.RadioGroup value={chosen.workspace} onValueChange={switchTo}>
          {all.map((workspace) => (
            <ClientContext key={workspace.workspace} value={workspace.client}>
              <Choice workspace={workspace} />
            </ClientContext>
          ))}
        </DropdownMenu.RadioGroup>
        <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />
        <DropdownMenu.Item
          className={ITEM}
          onSelect={() => navigate("pushState", searchWith(location.search, "view", OVERVIEW))}
        >
          <LayoutGrid className="text-muted" />
          All workspaces
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

function Choice({
  workspace: { workspace, label, machine, root, online },
}: {
  workspace: LabelledWorkspace;
}): ReactNode {
  const needs = useNeeds().length;
  return (
    <DropdownMenu.RadioItem value={workspace} textValue={label} className={ITEM}>
      <span className="w-3.5 shrink-0">
        <DropdownMenu.ItemIndicator>
          <Check />
        </DropdownMenu.ItemIndicator>
      </span>
      <span className="min-w-0 flex-1">
        <span className="block font-medium wrap-anywhere">{label}</span>
        <span title={root} className="block truncate text-xs text-muted">
          {machine} · {root}
        </span>
      </span>
      {!online && <Badge tone="caution" icon={Unplug} label="Offline" />}
      {needs > 0 && (
        <span>
          <CountPill count={needs} /> <span className="sr-only">in Needs you</span>
        </span>
      )}
    </DropdownMenu.RadioItem>
  );
}
