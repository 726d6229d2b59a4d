import type { ReactNode } from "react";
import { useView, useViews, VIEWS } from "@/components/screens/views";
import { navigate, searchWith, useSearch } from "@/components/store/address";
import { Link } from "@/components/ui/link";
import { useSequence } from "@/components/ui/use-shortcut";

/** The links keep the rest of the address, so each view is found as it was left. */
export function ViewLinks(): ReactNode {
  const search = useSearch();
  const current = useView();
  const views = useViews();
  useSequence("G", (letter) => {
    const view = views.find(({ key }) => key === letter);
    if (view) navigate("pushState", searchWith(search, "view", view.name));
  });

  return (
    <nav
      aria-label="Views"
      className="flex flex-wrap gap-y-0.5 max-xl:order-last max-xl:-mx-2 max-xl:grow max-xl:basis-full xl:shrink-0 3xl:ml-2"
    >
      {VIEWS.map((view) => (
        <Link
          key={view.label}
          search={searchWith(search, "view", view.name)}
          aria-current={view === current ? "page" : undefined}
          title={`G, then ${view.key}`}
          className="flex h-7 shrink-0 items-center gap-1 rounded-md px-2 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink max-sm:h-8 xl:max-3xl:px-1.75 3xl:px-2.5"
        >
          {view.label}
          {view.Count && <view.Count />}
        </Link>
      ))}
    </nav>
  );
}
