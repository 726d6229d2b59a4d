import { Archive, ChevronUp, Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef, type ReactNode } from "react";
import { ACTION_LOOKS } from "@/components/parts/looks/judgment";
import { Button } from "@/components/ui/button";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** Escalating is not here: it hands a decision to the person who is reading this page. */
const MORE_ACTIONS = [
  { action: "release", label: "Release with a note…" },
  { action: "accept", label: "Accept with a note…" },
  { action: "amend", label: "Amend the contract…" },
  { action: "reassign", label: "Reassign…" },
  { action: "reopen", label: "Reopen…" },
  { action: "archive", label: "Archive…" },
  { action: "cancel", label: "Cancel the task…" },
] as const;

export type MoreAction = (typeof MORE_ACTIONS)[number]["action"];

interface MoreMenuProps {
  detail: TaskDetail;
  enabled: boolean;
  onChoose: (action: MoreAction) => void;
}

export function MoreMenu({ detail, enabled, onChoose }: MoreMenuProps): ReactNode {
  const chosen = useRef<MoreAction | null>(null);
  const available = MORE_ACTIONS.filter(({ action }) =>
    action === "archive" ? detail.stage === "done" : detail.actions.some((offer) => offer.action === action),
  );
  if (available.length === 0) return null;

  // The menu hands the focus back as it closes, so the form that wants it opens only then.
  function onClosed(event: Event): void {
    if (!chosen.current) return;
    event.preventDefault();
    onChoose(chosen.current);
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild disabled={!enabled}>
        <Button title="More actions">
          <span className="@max-xl:sr-only">More</span>
          <Ellipsis className="@xl:hidden" />
          <ChevronUp className="text-muted @max-xl:hidden" />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          side="top"
          align="end"
          sideOffset={6}
          onCloseAutoFocus={onClosed}
          className="z-10 min-w-48 rounded-lg border bg-raised p-1 shadow-xl outline-none"
        >
          {available.map(({ action, label }) => {
            const Icon = action === "archive" ? Archive : ACTION_LOOKS[action].icon;
            return (
              <DropdownMenu.Item
                key={action}
                onSelect={() => (chosen.current = action)}
                className="flex h-7 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-wash"
              >
                {Icon && <Icon className="text-muted" />}
                {label}
              </DropdownMenu.Item>
            );
          })}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
