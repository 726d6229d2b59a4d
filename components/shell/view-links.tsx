import { ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { searchForView, useView, useViews, VIEWS } from "@/components/screens/views";
import { navigate, useSearch } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { Link } from "@/components/ui/link";
import { useSequence } from "@/components/ui/use-shortcut";

const PLACE =
  "flex h-7 shrink-0 items-center gap-1 rounded-md px-2.5 font-medium whitespace-nowrap text-muted hover:text-ink max-sm:h-8";

/** Four places at most: the two that are always there, the open view or else a running team, and More. */
export function ViewLinks(): ReactNode {
  const search = useSearch();
  const current = useView();
  const views = useViews();
  const isTeamRunning = useWorkspace(({ info }) => info.isTeamRunning);
  useSequence("G", (letter) => {
    const view = views.find(({ key }) => key === letter);
    if (view) navigate("pushState", searchForView(view, search));
  });
  const third = current.hasContent ? current : VIEWS.find(({ name }) => isTeamRunning && name === "team");

  return (
    <nav aria-label="Views" className="flex shrink-0 gap-0.5 max-md:order-last max-md:-mx-2 max-md:basis-full md:ml-2">
      {VIEWS.filter((view) => !view.hasContent || view === third).map((view) => (
        <Link
          key={view.label}
          search={searchForView(view, search)}
          aria-current={view === current ? "page" : undefined}
          title={`G, then ${view.key}`}
          className={`${PLACE} aria-[current]:bg-wash aria-[current]:text-ink`}
        >
          {view.label}
          {view.Count && <view.Count />}
        </Link>
      ))}
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger aria-label="More views" className={PLACE}>
          More
          <ChevronDown />
        </DropdownMenu.Trigger>
        <DropdownMenu.Content
          loop
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className="z-20 min-w-44 rounded-lg border bg-raised p-1 shadow-xl outline-none"
        >
          <OtherViews search={search} />
        </DropdownMenu.Content>
      </DropdownMenu.Root>
    </nav>
  );
}

/** Drawn only while the menu is open, since it reads the whole state. */
function OtherViews({ search }: { search: string }): ReactNode {
  const state = useWorkspace((whole) => whole);
  return VIEWS.filter(({ hasContent }) => hasContent?.(state)).map((view) => (
    <DropdownMenu.Item
      key={view.label}
      onSelect={() => navigate("pushState", searchForView(view, search))}
      className="flex h-7 cursor-pointer items-center justify-between rounded px-2 outline-none data-highlighted:bg-wash max-sm:h-9"
    >
      {view.label}
      <kbd aria-hidden className="font-sans text-2xs text-muted pointer-coarse:hidden">
        G {view.key}
      </kbd>
    </DropdownMenu.Item>
  ));
}
