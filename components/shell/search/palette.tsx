import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Finder } from "./finder";

export function Palette(): ReactNode {
  const [open, setOpen] = useState(false);
  const hasWorkspace = useWorkspace((state) => state.info.format !== null);

  // Unlike the bare keys, this one works in a field too.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.key.toLowerCase() !== "k") return;
    event.preventDefault();
    setOpen(!open);
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  if (!hasWorkspace) return null;
  const trigger = (
    <Button size="small" title="Find (Ctrl or ⌘ + K)" aria-keyshortcuts="Control+K Meta+K">
      <Search />
      <span className="max-wide:sr-only">Find</span>
      <kbd aria-hidden className="font-sans text-2xs max-xl:hidden">
        {/Mac|iP/.test(navigator.userAgent) ? "⌘K" : "Ctrl K"}
      </kbd>
    </Button>
  );
  return (
    <Dialog bare title="Find" className="w-2xl" trigger={trigger} open={open} onOpenChange={setOpen}>
      <Finder onDone={() => setOpen(false)} />
    </Dialog>
  );
}
