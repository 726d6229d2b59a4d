import { Keyboard } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useViews } from "@/components/screens/views";
import { useHasManyWorkspaces } from "@/components/store/workspaces";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useShortcut } from "@/components/ui/use-shortcut";
import { type Shortcut, SHORTCUTS, WORKSPACE_SHORTCUTS } from "./keys";

const TITLE = "Keyboard shortcuts";

export function KeySheet(): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcut("?", () => setOpen(true));
  const goTo = useViews().map(({ label, key }): Shortcut => [label, `G ${key}`]);
  const groups = { "Go to: G, then a letter": goTo, ...(useHasManyWorkspaces() && WORKSPACE_SHORTCUTS), ...SHORTCUTS };

  return (
    <>
      <Button
        variant="quiet"
        size="icon"
        aria-label={TITLE}
        aria-keyshortcuts="?"
        title={`${TITLE} (?)`}
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      >
        <Keyboard />
      </Button>
      <Dialog title={TITLE} open={open} onOpenChange={setOpen} className="w-4xl">
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that keys can scroll it */}
        <div tabIndex={0} className="columns-3xs gap-8 outline-none">
          {Object.entries(groups).map(([title, shortcuts]) => (
            <div key={title} className="break-inside-avoid pb-4">
              <h3 className="pb-1 text-xs font-semibold text-muted">{title}</h3>
              <dl>
                {shortcuts.map((shortcut) => (
                  <Row key={shortcut[0]} shortcut={shortcut} />
                ))}
              </dl>
            </div>
          ))}
        </div>
      </Dialog>
    </>
  );
}

function Row({ shortcut: [does, ...ways] }: { shortcut: Shortcut }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-3 py-1">
      <dt>{does}</dt>
      <dd className="flex shrink-0 gap-1">
        {ways.map((keys) => (
          <kbd key={keys} className="min-w-5 rounded border bg-wash px-1 text-center font-sans text-xs/4.5">
            {keys}
          </kbd>
        ))}
      </dd>
    </div>
  );
}
